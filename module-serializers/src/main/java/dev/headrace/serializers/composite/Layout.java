package dev.headrace.serializers.composite;

import dev.headrace.serializers.builtin.Primitive;
import dev.headrace.serializers.shape.Member;
import dev.headrace.serializers.shape.Shape;
import dev.headrace.serializers.shape.Shapes;
import dev.headrace.types.TypeSerializer;
import java.util.ArrayList;
import java.util.List;

/**
 * Where each field of a shape goes: a bitmap and the fixed-width fields in one block, then the other fields in order.
 * Bit 0 of the bitmap says that a value is present, and each further bit that one boxed field is.
 *
 * @param blockLength the bytes of the bitmap and the fixed-width fields
 */
record Layout(int bitmapLength, int blockLength, List<Fixed> fixed, List<Variable> variable) {
    /** A primitive or a box. {@code bit} is 0 for a primitive, which is present whenever the value is. */
    record Fixed(int member, Primitive primitive, int offset, int bit) {}

    record Variable(int member, TypeSerializer<?> serializer) {}

    static Layout of(Shape shape, java.util.function.Function<Member, TypeSerializer<?>> serializers) {
        int bits = 1;
        for (Member member : shape.members()) {
            bits += isBox(member) ? 1 : 0;
        }
        int bitmapLength = (bits + 7) / 8;
        List<Fixed> fixed = new ArrayList<>();
        List<Variable> variable = new ArrayList<>();
        int offset = bitmapLength;
        int nextBit = 1;
        for (int i = 0; i < shape.members().size(); i++) {
            Member member = shape.members().get(i);
            if (member.carrier().isPrimitive() || isBox(member)) {
                Primitive primitive = Primitive.of(Shapes.primitiveOf(member.type()));
                fixed.add(new Fixed(i, primitive, offset, isBox(member) ? nextBit++ : 0));
                offset += primitive.width();
            } else {
                variable.add(new Variable(i, serializers.apply(member)));
            }
        }
        return new Layout(bitmapLength, offset, List.copyOf(fixed), List.copyOf(variable));
    }

    private static boolean isBox(Member member) {
        return !member.carrier().isPrimitive()
                && Shapes.primitiveOf(member.type()).isPrimitive();
    }

    /** The length of every value, if there is one. */
    int length() {
        int length = blockLength;
        for (Variable field : variable) {
            if (field.serializer().getLength() == TypeSerializer.VARIABLE_LENGTH) {
                return TypeSerializer.VARIABLE_LENGTH;
            }
            length += field.serializer().getLength();
        }
        return length;
    }

    boolean hasOnlyImmutableFields() {
        for (Variable field : variable) {
            if (!field.serializer().isImmutableType()) {
                return false;
            }
        }
        return true;
    }
}
