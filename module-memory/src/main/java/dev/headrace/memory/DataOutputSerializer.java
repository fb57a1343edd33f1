package dev.headrace.memory;

import java.io.IOException;
import java.util.Arrays;

/** A {@link DataOutputView} on a byte array that grows as needed. */
public final class DataOutputSerializer extends DataOutputView {
    private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;

    public DataOutputSerializer(int initialCapacity) {
        array = new byte[initialCapacity];
        limit = initialCapacity;
    }

    /** The number of bytes written since the last {@link #clear}. */
    public int length() {
        return position;
    }

    /** Starts again at the beginning, keeping the array. */
    public void clear() {
        position = 0;
    }

    /** The current array, not a copy. Its first {@link #length} bytes are what was written. */
    public byte[] getSharedBuffer() {
        return array;
    }

    public byte[] getCopyOfBuffer() {
        return Arrays.copyOf(array, position);
    }

    @Override
    protected void makeRoom(int length) throws IOException {
        long needed = (long) position + length;
        if (needed > LARGEST_ARRAY) {
            throw new IOException(
                    "Cannot hold " + needed + " bytes in one array: write the data in parts under 2 GiB.");
        }
        array = Arrays.copyOf(array, (int) Math.min(LARGEST_ARRAY, Math.max(needed, 2L * array.length)));
        limit = array.length;
    }
}
