package dev.headrace.datastream.runtime.operators.sink;

import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.runtime.operators.StoredList;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Values that a sink serializes itself, as a list in a checkpoint. An element is the serializer's version and the number of
 * values, then each with its length.
 */
record VersionedList<V>(String kind, SimpleVersionedSerializer<V> serializer) {

    byte[] element(V value) throws IOException {
        byte[] bytes = serializer.serialize(value);
        return ByteBuffer.allocate(3 * Integer.BYTES + bytes.length)
                .putInt(serializer.getVersion())
                .putInt(1)
                .putInt(bytes.length)
                .put(bytes)
                .array();
    }

    ListPart part(List<byte[]> elements) {
        StateHeader header = new StateHeader(
                StoredList.PREFIX + kind, kind, serializer.getClass().getName(), new byte[0]);
        return new ListPart(header, ListPart.Distribution.SPLIT, elements);
    }

    List<V> restore(BuiltInContext<?> context) {
        List<V> values = new ArrayList<>();
        for (ListPart part : context.restoredLists(kind)) {
            try {
                for (byte[] element : part.elements()) {
                    read(ByteBuffer.wrap(element), values);
                }
            } catch (IOException | RuntimeException e) {
                throw unreadable(part.header(), e);
            }
        }
        return values;
    }

    static SuppressRestartsException unreadable(StateHeader header, Exception cause) {
        return new SuppressRestartsException(
                "The checkpoint's \"%s\", written by %s, cannot be read: %s"
                        .formatted(header.kind(), header.description(), cause),
                cause);
    }

    private void read(ByteBuffer element, List<V> values) throws IOException {
        int version = element.getInt();
        for (int left = element.getInt(); left > 0; left--) {
            byte[] value = new byte[Objects.checkIndex(element.getInt(), element.remaining() + 1)];
            element.get(value);
            values.add(serializer.deserialize(version, value));
        }
    }
}
