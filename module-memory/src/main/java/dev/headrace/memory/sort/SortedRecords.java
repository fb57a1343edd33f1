package dev.headrace.memory.sort;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.LittleEndian;
import dev.headrace.memory.MalformedDataException;
import java.io.IOException;

/** A cursor over the output of a {@link BinarySorter}. It starts before the first record. */
public abstract class SortedRecords {
    // A stored record starts with its prefix, and a byte that says whether a second prefix follows.
    private static final int KEY_LENGTH = Long.BYTES + 1;
    static final int LONGEST_KEY = KEY_LENGTH + Long.BYTES;

    long prefix;
    long secondPrefix;
    DataInputView record;

    SortedRecords(DataInputView record) {
        this.record = record;
    }

    /** Moves to the following record, and answers whether there is one. */
    public abstract boolean next() throws IOException;

    public final long prefix() {
        return prefix;
    }

    public final long secondPrefix() {
        return secondPrefix;
    }

    /** A view of exactly the bytes that were added. It is valid until {@link #next}. */
    public final DataInputView record() {
        return record;
    }

    static void write(DataOutputView out, long prefix, long secondPrefix, byte[] bytes, int offset, int length)
            throws IOException {
        int keyLength = secondPrefix == 0 ? KEY_LENGTH : LONGEST_KEY;
        int start = out.claim(keyLength + length);
        byte[] target = out.array();
        LittleEndian.putLong(target, start, prefix);
        LittleEndian.putBoolean(target, start + Long.BYTES, secondPrefix != 0);
        if (secondPrefix != 0) {
            LittleEndian.putLong(target, start + KEY_LENGTH, secondPrefix);
        }
        System.arraycopy(bytes, offset, target, start + keyLength, length);
    }

    /** Consumes the key of the stored record that the view has just moved to. */
    final void readKey() throws MalformedDataException {
        DataInputView in = record;
        int start = in.take(KEY_LENGTH);
        byte[] bytes = in.array();
        prefix = LittleEndian.getLong(bytes, start);
        secondPrefix = bytes[start + Long.BYTES] == 0 ? 0 : LittleEndian.getLong(bytes, in.take(Long.BYTES));
    }
}
