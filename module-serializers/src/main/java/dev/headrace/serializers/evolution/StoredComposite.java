package dev.headrace.serializers.evolution;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.serializers.builtin.Primitive;
import dev.headrace.serializers.composite.CompositeSerializer;
import dev.headrace.serializers.composite.Layout;
import dev.headrace.serializers.schema.Schema;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads a composite field by field, as its stored schema lays it out. */
final class StoredComposite implements OldFormatReader.Reading {
    /**
     * What becomes of one stored field.
     *
     * @param reader null for a field in the block
     * @param target today's member, or {@link FieldMatching#REMOVED}
     */
    record Route(@Nullable TypeSerializer<Object> reader, UnaryOperator<@Nullable Object> conversion, int target) {}

    private final Layout layout;
    private final int nullLength;
    private final List<Route> routes;
    private final @Nullable CompositeSerializer current;
    private final TypeSerializer<Object> subclasses;
    private final boolean[] stored;

    /** Without today's serializer, it only skips. */
    StoredComposite(
            Schema schema,
            Schema.Node node,
            List<Route> routes,
            @Nullable CompositeSerializer current,
            TypeSerializer<Object> subclasses) {
        List<Class<?>> fields = new ArrayList<>();
        for (int part : node.parts()) {
            fields.add(Objects.requireNonNullElse(inBlock(schema.nodes().get(part)), Object.class));
        }
        layout = Layout.of(fields);
        nullLength = Math.max(1, node.length());
        this.routes = routes;
        this.current = current;
        this.subclasses = subclasses;
        stored = new boolean
                [current == null ? 0 : current.plan().shape().members().size()];
        routes.stream()
                .filter(route -> route.target() != FieldMatching.REMOVED)
                .forEach(route -> stored[route.target()] = true);
    }

    /** The primitive or box of a field that lies in the block, or null for one that follows it. */
    static @Nullable Class<?> inBlock(Schema.Node field) {
        Class<?> type = field.kind() == Schema.Kind.VALUE ? Widening.builtIn(field.name()) : null;
        return type != null && Primitive.in(type) != null ? type : null;
    }

    @Override
    public @Nullable Object read(DataInputView source) throws IOException {
        if (CompositeSerializer.isIrregular(source)) {
            int first = source.peek();
            if (first == Layout.CONSTANT || first == Layout.STAND_IN) {
                if (current != null) {
                    return current.deserializeOtherForm(source);
                }
                CompositeSerializer.skipOtherForm(source, subclasses);
                return null;
            }
            if (first != 0 && first != Layout.SUBCLASS) {
                throw new MalformedDataException("The data is corrupt: no record starts with the byte " + first + ".");
            }
            source.skipBytesToRead(first == 0 ? nullLength : 1);
            return first == 0 ? null : subclasses.deserialize(source);
        }
        int block = source.take(layout.blockLength());
        @Nullable Object[] values = new Object[stored.length];
        for (Layout.Slot slot : layout.slots()) {
            Route route = routes.get(slot.member());
            TypeSerializer<Object> reader = route.reader();
            if (route.target() != FieldMatching.REMOVED) {
                values[route.target()] = route.conversion()
                        .apply(reader == null ? slot.read(source.array(), block) : reader.deserialize(source));
            } else if (reader != null) {
                reader.skip(source);
            }
        }
        return current == null ? null : current.plan().shape().create(values, stored);
    }
}
