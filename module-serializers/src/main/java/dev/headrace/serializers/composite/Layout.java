package dev.headrace.serializers.composite;

import static java.util.Objects.requireNonNull;

import dev.headrace.serializers.builtin.Primitive;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where each field of a composite goes: a bitmap and the fixed-width fields in one block, then the other fields in
 * order. Bit 0 of the bitmap says that a value is present, and each further bit that one boxed field is.
 *
 * @param blockLength the bytes of the bitmap and the fixed-width fields
 */
public record Layout(int bitmapLength, int blockLength, List<Slot> slots) {
    /** The first byte of a value of a subclass, which follows in self-describing form. */
    public static final int SUBCLASS = 2;

    /** The first byte of one of the class's constants, whose name follows. */
    public static final int CONSTANT = 4;

    /** The first byte of a value whose {@code writeReplace} gave a stand-in, which follows in self-describing form. */
    public static final int STAND_IN = 6;

    /**
     * One field.
     *
     * @param primitive null for a field that follows the block
     * @param bit 0 for a primitive, which is present whenever the value is
     */
    public record Slot(int member, @Nullable Primitive primitive, int offset, int bit) {
        public boolean isPresent(byte[] bytes, int block) {
            return (bytes[block + bit / 8] & (1 << (bit % 8))) != 0;
        }

        /** The value of a field in the block, in its box. */
        public @Nullable Object read(byte[] bytes, int block) {
            return isPresent(bytes, block) ? requireNonNull(primitive).read(bytes, block + offset) : null;
        }
    }

    /** The layout of fields of these classes; all but primitives and their boxes count alike. */
    public static Layout of(List<Class<?>> fields) {
        int bits = 1;
        for (Class<?> field : fields) {
            bits += !field.isPrimitive() && Primitive.in(field) != null ? 1 : 0;
        }
        int bitmapLength = (bits + 7) / 8;

        List<Slot> slots = new ArrayList<>();
        int offset = bitmapLength;
        int nextBit = 1;
        for (Class<?> field : fields) {
            Primitive primitive = Primitive.in(field);
            slots.add(new Slot(
                    slots.size(), primitive, offset, primitive == null || field.isPrimitive() ? 0 : nextBit++));
            offset += primitive == null ? 0 : primitive.width();
        }
        return new Layout(bitmapLength, offset, List.copyOf(slots));
    }
}
