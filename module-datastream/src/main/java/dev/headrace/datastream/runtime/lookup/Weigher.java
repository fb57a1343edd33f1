package dev.headrace.datastream.runtime.lookup;

import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;

/**
 * Estimates the heap that cached rows take: their serialized size, and an allowance for each object.
 *
 * <p><b>Thread:</b> one at a time, except for {@link #ofSerialized}.
 */
final class Weigher<R> {
    private static final int PER_KEY = 128;
    private static final int PER_FIELD = 24;

    private final TypeSerializer<R> serializer;
    private final int perRow;
    private final DataOutputSerializer buffer = new DataOutputSerializer(256);

    Weigher(TypeInformation<R> type, TypeSerializer<R> serializer) {
        this.serializer = serializer;
        perRow = PER_FIELD * (1 + type.getTotalFields());
    }

    static long ofKey(Object key) {
        return (long) PER_KEY + (key instanceof String text ? text.length() : 0);
    }

    long ofSerialized(int bytes) {
        return (long) perRow + bytes;
    }

    long of(R row) throws IOException {
        buffer.clear();
        serializer.serialize(row, buffer);
        return ofSerialized(buffer.length());
    }
}
