package dev.headrace.types;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.LittleEndian;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;

/**
 * Orders the values of one type: as objects, as serialized bytes, and by normalized keys. All three agree.
 *
 * <p>A comparator from {@link TypeInformation#createComparator} holds null least and may be shared between threads; to send one
 * elsewhere, send its type. One
 * that you write never sees null, and must keep no state.
 */
public abstract class TypeComparator<T> implements Comparator<T>, Serializable {
    private static final long serialVersionUID = 1L;

    protected TypeComparator() {}

    /** Compares the next value of each view. Where the views stand afterwards is not defined. */
    public abstract int compareSerialized(DataInputView first, DataInputView second) throws IOException;

    /** The length of a normalized key that alone decides the order, or {@link Integer#MAX_VALUE} if none does. */
    public int getNormalizeKeyLen() {
        return Integer.MAX_VALUE;
    }

    /** Whether values whose normalized keys of this length are equal must still be compared. */
    public final boolean isNormalizedKeyPrefixOnly(int length) {
        return length < getNormalizeKeyLen();
    }

    /** Sets {@code length} bytes which, compared as unsigned, never contradict the order. By default all are zero. */
    public void putNormalizedKey(T value, byte[] target, int offset, int length) {
        Arrays.fill(target, offset, offset + length, (byte) 0);
    }

    /** The first eight bytes of the normalized key, to compare with {@link Long#compareUnsigned}. */
    public final long normalizedPrefix(T value) {
        byte[] key = new byte[Long.BYTES];
        putNormalizedKey(value, key, 0, key.length);
        return Long.reverseBytes(LittleEndian.getLong(key, 0));
    }
}
