package dev.headrace.datastream.runtime.lookup;

import dev.headrace.datastream.spi.backend.ByteStore;
import dev.headrace.memory.DataInputDeserializer;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/**
 * A table serialized into a {@link ByteStore}, with its most used keys as objects in front.
 *
 * <p>An entry is {@code ROW key [id] -> row} or {@code NOTE id -> key}. No encoded key is the start of another, so the
 * rows of a key are those with its prefix.
 */
final class StoredRows<R> implements RowStore<R> {
    private static final int ROW = 0;
    private static final int NOTE = 1;

    private final ByteStore store;
    private final boolean uniqueKeys;
    private final TypeSerializer<R> serializer;
    private final Weigher<R> weigher;
    private final BoundedCache hot;
    private final RepeatedKeys repeated;
    private final DataOutputSerializer buffer = new DataOutputSerializer(256);
    private boolean loading = true;

    // Keeps the native store from closing under a reader.
    private final StampedLock use = new StampedLock();
    private boolean closed;

    // Written under the hot cache's lock. What was read while it rose may be out of date, and is not kept.
    private volatile long changes;

    StoredRows(ByteStore store, boolean uniqueKeys, TypeSerializer<R> serializer, Weigher<R> weigher, long hotBytes) {
        this.store = store;
        this.uniqueKeys = uniqueKeys;
        this.serializer = serializer;
        this.weigher = weigher;
        hot = new BoundedCache(hotBytes);
        repeated = new RepeatedKeys(hot.limit());
    }

    @Override
    public Object @Nullable [] get(Object key) throws IOException {
        BoundedCache.Entry entry = hot.get(key);
        return entry != null ? entry.rows : read(key);
    }

    private Object @Nullable [] read(Object key) throws IOException {
        long changesBefore = changes;
        List<byte[]> values = valuesOf(address(ROW, key, null));
        if (values == null) {
            return null;
        }
        Object[] rows = new Object[values.size()];
        long weight = 0;
        for (int i = 0; i < rows.length; i++) {
            rows[i] = serializer.deserialize(new DataInputDeserializer(values.get(i)));
            weight += weigher.ofSerialized(values.get(i).length);
        }
        if (repeated.isRepeat(key, Weigher.ofKey(key) + weight)) {
            synchronized (hot) {
                if (changes == changesBefore) {
                    hot.put(new BoundedCache.Entry(key, rows, weight, 0));
                }
            }
        }
        return rows;
    }

    private @Nullable List<byte[]> valuesOf(byte[] address) throws IOException {
        long stamp = use.readLock();
        try {
            if (closed) {
                return null;
            }
            if (!uniqueKeys) {
                return store.startingWith(address);
            }
            byte[] value = store.get(address);
            return value == null ? List.of() : List.of(value);
        } finally {
            use.unlockRead(stamp);
        }
    }

    @Override
    public void put(Object key, @Nullable Object id, R row) throws IOException {
        buffer.clear();
        serializer.serialize(row, buffer);
        store.put(address(ROW, key, id), buffer.getSharedBuffer(), buffer.length());
        changed(key);
    }

    @Override
    public void remove(Object key, @Nullable Object id) throws IOException {
        store.delete(address(ROW, key, id));
        changed(key);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    private void changed(Object key) {
        if (!loading) {
            synchronized (hot) {
                changes++;
                hot.remove(key);
            }
        }
    }

    @Override
    public @Nullable Object notedKey(Object id) throws IOException {
        byte[] note = store.get(address(NOTE, id, null));
        if (note == null) {
            return null;
        }
        DataInputDeserializer in = new DataInputDeserializer(note);
        return in.readBoolean() ? (Object) in.readLong() : in.readString();
    }

    @Override
    public void noteKey(Object id, @Nullable Object key) throws IOException {
        if (key == null) {
            store.delete(address(NOTE, id, null));
            return;
        }
        buffer.clear();
        buffer.writeBoolean(key instanceof Long);
        write(key, buffer);
        store.put(address(NOTE, id, null), buffer.getSharedBuffer(), buffer.length());
    }

    private static byte[] address(int kind, Object first, @Nullable Object second) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(32);
        out.writeByte(kind);
        write(first, out);
        if (second != null) {
            write(second, out);
        }
        return out.getCopyOfBuffer();
    }

    // Numbers are big-endian, so a table that is read in the order of its keys is stored without sorting.
    private static void write(Object key, DataOutputSerializer out) throws IOException {
        if (key instanceof Long number) {
            out.writeLong(number);
        } else {
            out.writeString((String) key);
        }
    }

    @Override
    public void loaded() throws IOException {
        store.loaded();
        loading = false;
    }

    @Override
    public void close() throws IOException {
        long stamp = use.writeLock();
        try (hot) {
            closed = true;
            store.close();
        } finally {
            use.unlockWrite(stamp);
        }
    }
}
