package dev.headrace.serializers.evolution;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.DataInputView;
import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.DepthGuard;
import dev.headrace.serializers.builtin.ForeignSerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.containers.Containers;
import dev.headrace.serializers.encoded.EncodedSerializer;
import dev.headrace.serializers.schema.Schema;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Moves past stored values that nothing reads any more, and whose classes may be gone. */
final class Skippers {
    private final Schema schema;
    private final SerializerContext context;
    private final Map<Integer, BuiltinSerializer<Object>> known = new ConcurrentHashMap<>();
    private final Set<Integer> begun = new HashSet<>();

    Skippers(Schema schema, SerializerContext context) {
        this.schema = schema;
        this.context = context;
    }

    /** A serializer of which only {@code skip} may be called. */
    BuiltinSerializer<Object> of(int position) {
        if (begun.add(position)) {
            known.put(position, create(schema.nodes().get(position)));
        }
        return known.getOrDefault(position, new DepthGuard(context, () -> requireNonNull(known.get(position))));
    }

    private BuiltinSerializer<Object> create(Schema.Node node) {
        return switch (node.kind()) {
            case VALUE, PRIMITIVE_ARRAY -> standIn(StoredTypes.builtIn(node));
            case SELF_DESCRIBING -> context.part(StoredTypes.selfDescribing(node), "");
            case ENUM -> new OldFormatReader(context, DataInputView::readVarInt);
            case FALLBACK, CUSTOM -> new OldFormatReader(context, ForeignSerializer::frame);
            case ENCODED -> {
                TypeSerializer<Object> others = standIn(Object.class);
                yield new OldFormatReader(context, source -> {
                    EncodedSerializer.skip(source, others);
                    return null;
                });
            }
            case ARRAY -> container(Object[].class, node);
            case COLLECTION -> container(Collection.class, node);
            case MAP -> container(Map.class, node);
            case OPTIONAL -> container(Optional.class, node);
            case SEALED -> sealed(node.parts().stream().map(this::of).toList());
            case POJO, TUPLE, ROW ->
                new OldFormatReader(
                        context,
                        new StoredComposite(
                                schema,
                                node,
                                node.parts().stream().map(this::removed).toList(),
                                null,
                                standIn(Object.class)));
        };
    }

    StoredComposite.Route removed(int position) {
        boolean inBlock = StoredComposite.inBlock(schema.nodes().get(position)) != null;
        return new StoredComposite.Route(inBlock ? null : of(position), value -> value, FieldMatching.REMOVED);
    }

    private BuiltinSerializer<Object> standIn(Class<?> type) {
        return context.part(TypeInformation.of(type), "");
    }

    private BuiltinSerializer<Object> container(Class<?> type, Schema.Node node) {
        return Containers.of(
                standIn(type).context(), node.parts().stream().map(this::of).toList());
    }

    private BuiltinSerializer<Object> sealed(List<BuiltinSerializer<Object>> subtypes) {
        return new OldFormatReader(context, source -> {
            int number = source.readVarInt();
            if (number != 0) {
                subtypes.get(number - 1).skip(source);
            }
            return null;
        });
    }
}
