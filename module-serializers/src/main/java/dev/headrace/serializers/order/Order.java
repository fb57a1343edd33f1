package dev.headrace.serializers.order;

import dev.headrace.memory.DataInputView;
import dev.headrace.types.TypeComparator;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The base of the built-in comparators. When {@link #compareSerialized} finds two values equal, it has consumed both. */
@SuppressWarnings("serial") // Only custom comparators travel.
abstract class Order extends TypeComparator<Object> {
    static final int UNBOUNDED = Integer.MAX_VALUE;

    final TypeSerializer<Object> serializer;

    Order(TypeSerializer<Object> serializer) {
        this.serializer = serializer;
    }

    abstract int comparePresent(Object first, Object second);

    /** The length of the key that decides between values other than null, or {@link #UNBOUNDED}. */
    int presentKeyLength() {
        return UNBOUNDED;
    }

    /** Writes as much of the key of a value other than null as fits before {@code end}. The bytes there are zero. */
    void putPresent(Object value, byte[] key, int from, int end) {}

    @Override
    public final int compare(@Nullable Object first, @Nullable Object second) {
        if (first == null || second == null) {
            return Boolean.compare(first != null, second != null);
        }
        return comparePresent(first, second);
    }

    @Override
    public int compareSerialized(DataInputView first, DataInputView second) throws IOException {
        return compare(serializer.deserialize(first), serializer.deserialize(second));
    }

    @Override
    public final int getNormalizeKeyLen() {
        return sum(1, presentKeyLength());
    }

    @Override
    public final void putNormalizedKey(@Nullable Object value, byte[] target, int offset, int length) {
        Arrays.fill(target, offset, offset + length, (byte) 0);
        if (value != null && length > 0) {
            target[offset] = 1;
            putPresent(value, target, offset + 1, offset + length);
        }
    }

    static int sum(int length, int other) {
        return (int) Math.min(UNBOUNDED, (long) length + other);
    }

    /** Writes the low {@code width} bytes of {@code bits}, highest first, as far as they fit. */
    static void putBits(long bits, int width, byte[] key, int from, int end) {
        for (int i = 0; i < Math.min(width, end - from); i++) {
            key[from + i] = (byte) (bits >>> (Byte.SIZE * (width - 1 - i)));
        }
    }
}
