package dev.headrace.serializers.order;

import dev.headrace.types.TypeSerializer;
import java.util.Comparator;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Values whose place in the order is a signed number, wholly or as a first approximation. */
@SuppressWarnings("serial") // Only custom comparators travel.
final class RankedOrder extends Order {
    private final ToLongFunction<Object> rank;
    private final int width;
    private final @Nullable Comparator<Object> finer;

    /** {@code finer} is the whole order, or null if the rank, of {@code width} bytes, decides it. */
    RankedOrder(
            TypeSerializer<Object> serializer,
            ToLongFunction<Object> rank,
            int width,
            @Nullable Comparator<Object> finer) {
        super(serializer);
        this.rank = rank;
        this.width = width;
        this.finer = finer;
    }

    /** The rank of a box, in the order of its {@code compareTo}. */
    static long ofBox(Object box) {
        if (box instanceof Double real) {
            long bits = Double.doubleToLongBits(real);
            return bits ^ ((bits >> 63) >>> 1);
        }
        if (box instanceof Float real) {
            int bits = Float.floatToIntBits(real);
            return bits ^ ((bits >> 31) >>> 1);
        }
        if (box instanceof Character character) {
            return (long) character + Short.MIN_VALUE;
        }
        return box instanceof Boolean flag ? (flag ? 1 : 0) : ((Number) box).longValue();
    }

    @Override
    int comparePresent(Object first, Object second) {
        return finer == null
                ? Long.compare(rank.applyAsLong(first), rank.applyAsLong(second))
                : finer.compare(first, second);
    }

    @Override
    int presentKeyLength() {
        return finer == null ? width : UNBOUNDED;
    }

    @Override
    void putPresent(Object value, byte[] key, int from, int end) {
        putBits(rank.applyAsLong(value) ^ (1L << (Byte.SIZE * width - 1)), width, key, from, end);
    }
}
