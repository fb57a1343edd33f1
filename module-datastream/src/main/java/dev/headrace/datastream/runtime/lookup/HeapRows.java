package dev.headrace.datastream.runtime.lookup;

import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A table as objects on the heap. It refuses to outgrow its limit, so that the job fails with a cause. */
final class HeapRows<R> implements RowStore<R> {
    private final TypeSerializer<R> serializer;
    private final Weigher<R> weigher;
    private final long limit;
    // The values are arrays of one row where keys are unique, and otherwise groups.
    private final Map<Object, Object> byKey = new ConcurrentHashMap<>();
    private final Map<Object, Object> keyById = new HashMap<>();
    private long weight;

    HeapRows(TypeSerializer<R> serializer, Weigher<R> weigher, long limit) {
        this.serializer = serializer;
        this.weigher = weigher;
        this.limit = limit;
    }

    @Override
    public Object[] get(Object key) {
        Object held = byKey.get(key);
        if (held instanceof Group group) {
            return group.rows();
        }
        return held == null ? Matches.NONE : (Object[]) held;
    }

    @Override
    public void put(Object key, @Nullable Object id, R row) throws IOException {
        R copy = serializer.copy(row);
        weight += Weigher.ofKey(key) + weigher.of(copy);
        if (id == null) {
            forget(key, onlyRow(byKey.put(key, new Object[] {copy})));
        } else {
            forget(key, ((Group) byKey.computeIfAbsent(key, absent -> new Group())).put(id, copy));
        }
        if (weight > limit) {
            throw new IOException(
                    ("The lookup table takes more than the %d kB that its heap cache may use. Add headrace-rocksdb and use "
                                    + "LookupCache.rocksDb(), or raise the heap or withHeapLimit(...).")
                            .formatted(limit >> 10));
        }
    }

    @Override
    public void remove(Object key, @Nullable Object id) throws IOException {
        if (id == null) {
            forget(key, onlyRow(byKey.remove(key)));
        } else if (byKey.get(key) instanceof Group group) {
            forget(key, group.remove(id));
            if (group.isEmpty()) {
                byKey.remove(key);
            }
        }
    }

    private static @Nullable Object onlyRow(@Nullable Object held) {
        return held == null ? null : ((Object[]) held)[0];
    }

    @SuppressWarnings("unchecked")
    private void forget(Object key, @Nullable Object row) throws IOException {
        if (row != null) {
            weight -= Weigher.ofKey(key) + weigher.of((R) row);
        }
    }

    @Override
    public @Nullable Object notedKey(Object id) {
        return keyById.get(id);
    }

    @Override
    public void noteKey(Object id, @Nullable Object key) {
        if (key == null) {
            keyById.remove(id);
        } else {
            keyById.put(id, key);
        }
    }

    @Override
    public void loaded() {}

    /** Leaves the rows to the collector, since a subtask may still be reading them. */
    @Override
    public void close() {}

    /** The rows of one key. Their array is made when it is next read, so that filling a large group stays linear. */
    private static final class Group {
        private final Map<Object, Object> byId = new LinkedHashMap<>(2);
        private volatile Object @Nullable [] rows;

        Object[] rows() {
            Object[] current = rows;
            return current != null ? current : rebuild();
        }

        private synchronized Object[] rebuild() {
            Object[] current = byId.values().toArray();
            rows = current;
            return current;
        }

        synchronized @Nullable Object put(Object id, Object row) {
            rows = null;
            return byId.put(id, row);
        }

        synchronized @Nullable Object remove(Object id) {
            rows = null;
            return byId.remove(id);
        }

        synchronized boolean isEmpty() {
            return byId.isEmpty();
        }
    }
}
