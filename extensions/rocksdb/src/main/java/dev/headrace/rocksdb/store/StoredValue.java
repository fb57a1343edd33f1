package dev.headrace.rocksdb.store;

import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.LittleEndian;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A cell's value on disk: what its codec wrote, then its overflows, which can so be followed without the codec.
 *
 * @param length how many of the bytes the codec wrote
 */
@SuppressWarnings("ArrayRecordComponent")
public record StoredValue(byte[] bytes, int length, List<Overflow> overflows) {
    private static final int OVERFLOW_BYTES = 2 * Integer.BYTES + 2 * Long.BYTES;

    public static StoredValue of(byte[] bytes) throws IOException {
        int end = bytes.length - 1;
        if (bytes[end] == 0) {
            return new StoredValue(bytes, end, List.of());
        }
        int count = LittleEndian.getInt(bytes, end - Integer.BYTES);
        int length = end - Integer.BYTES - count * OVERFLOW_BYTES;
        DataInputDeserializer in = new DataInputDeserializer(bytes, length, count * OVERFLOW_BYTES);
        List<Overflow> overflows = new ArrayList<>(count);
        while (in.available() > 0) {
            overflows.add(new Overflow(in.readInt(), in.readLong(), in.readLong(), in.readInt()));
        }
        return new StoredValue(bytes, length, overflows);
    }

    static void writeEnding(List<Overflow> overflows, DataOutputView target) throws IOException {
        if (!overflows.isEmpty()) {
            for (Overflow overflow : overflows) {
                target.writeInt(overflow.offset());
                target.writeLong(overflow.range());
                target.writeLong(overflow.entries());
                target.writeInt(overflow.elements());
            }
            int start = target.claim(Integer.BYTES);
            LittleEndian.putInt(target.array(), start, overflows.size());
        }
        target.writeBoolean(!overflows.isEmpty());
    }

    public DataInputDeserializer reader() {
        return new DataInputDeserializer(bytes, 0, length);
    }
}
