package dev.headrace.serializers.composite;

import static java.util.Objects.requireNonNull;

import dev.headrace.serializers.builtin.BuiltinSerializer;
import dev.headrace.serializers.builtin.SerializerContext;
import dev.headrace.serializers.shape.Member;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.types.BasicTypeInfo;
import dev.headrace.types.TypeSerializer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is decided about a composite before any code is emitted.
 *
 * @param serializers by member; null for a field in the block
 * @param length that of every value, or {@link TypeSerializer#VARIABLE_LENGTH}
 */
public record Plan(
        Shape shape,
        Layout layout,
        List<@Nullable BuiltinSerializer<Object>> serializers,
        int length,
        boolean immutable) {
    static Plan of(Shape shape, SerializerContext context) {
        List<Class<?>> fields = new ArrayList<>();
        for (Member member : shape.members()) {
            boolean basic = member.type() instanceof BasicTypeInfo<?>;
            fields.add(basic && !member.carrier().isPrimitive() ? member.type().getTypeClass() : member.carrier());
        }
        Layout layout = Layout.of(fields);

        List<@Nullable BuiltinSerializer<Object>> serializers = new ArrayList<>();
        // A subclass may be longer, and may be mutable.
        boolean fixed = shape.isFinal() && !shape.habits().hasOtherForms();
        boolean immutable = shape.isFinal() && shape.frozen();
        int length = layout.blockLength();
        for (Layout.Slot slot : layout.slots()) {
            Member member = shape.members().get(slot.member());
            BuiltinSerializer<Object> serializer =
                    slot.primitive() == null ? context.part(member.type(), "." + member.name()) : null;
            serializers.add(serializer);
            if (serializer != null) {
                fixed &= serializer.getLength() != TypeSerializer.VARIABLE_LENGTH;
                immutable &= serializer.isImmutableType();
                length += serializer.getLength();
            }
        }
        return new Plan(shape, layout, serializers, fixed ? length : TypeSerializer.VARIABLE_LENGTH, immutable);
    }

    /** The serializer of a member that follows the block. */
    public BuiltinSerializer<Object> serializerOf(int member) {
        return requireNonNull(serializers.get(member));
    }
}
