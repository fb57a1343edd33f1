package dev.headrace.datastream.runtime.heap;

import dev.headrace.datastream.spi.backend.handles.Rows;
import dev.headrace.datastream.spi.backend.handles.Slots;
import dev.headrace.datastream.spi.backend.handles.StateRegistry;
import dev.headrace.datastream.spi.state.EntryTable;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.KeyedStates;
import dev.headrace.datastream.spi.support.Boxes;
import dev.headrace.datastream.spi.support.Nulls;
import dev.headrace.datastream.state.KeyedStateFunction;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.types.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** One row for each key, so that all of a record's state costs one look-up, made when it is first needed. A template. */
class HeapKeyedStates<K> implements KeyedStates<K>, Slots {
    private final boolean longKeys;
    private final TypeSerializer<K> keySerializer;
    private final KeyTable<K, Object> rows;
    private final StateRegistry registry;

    private boolean hasKey;
    private boolean sought;
    private long longKey;
    private @Nullable K objectKey;

    HeapKeyedStates(
            Class<K> keyClass, TypeSerializer<K> keySerializer, KeyTable<K, Object> rows, StateRegistry registry) {
        longKeys = keyClass == Long.class;
        this.keySerializer = keySerializer;
        this.rows = rows;
        this.registry = registry;
    }

    @Override
    public void setKey(K key) {
        if (longKeys) {
            longKey = (Long) key;
        } else {
            objectKey = keySerializer.copy(key);
        }
        hasKey = true;
        sought = false;
    }

    @Override
    public void setLongKey(long key) {
        if (longKeys) {
            longKey = key;
            hasKey = true;
            sought = false;
        } else {
            setKey(Boxes.canonical(key));
        }
    }

    @Override
    public void clearKey() {
        hasKey = false;
        sought = false;
    }

    @Override
    public K key() {
        requireKey();
        return longKeys ? Boxes.canonical(longKey) : Nulls.asRecord(objectKey);
    }

    @Override
    public <V> @Nullable V seekIn(KeyTable<K, V> table) {
        requireKey();
        return longKeys ? table.seekLong(longKey) : table.seek(Nulls.asRecord(objectKey));
    }

    @Override
    public void seekIn(EntryTable<K, ?> table) {
        requireKey();
        if (longKeys) {
            table.seekLong(longKey);
        } else {
            table.seek(Nulls.asRecord(objectKey));
        }
    }

    private void requireKey() {
        if (!hasKey) {
            throw KeyedStates.noKey();
        }
    }

    private @Nullable Object row() {
        if (sought) {
            return rows.current();
        }
        Object row = seekIn(rows);
        sought = true;
        return row;
    }

    @Override
    public @Nullable Object get(int slot) {
        return Rows.get(row(), slot);
    }

    @Override
    public void set(int slot, @Nullable Object value) {
        rows.set(Rows.with(row(), slot, value, registry.width()));
    }

    @Override
    public <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor) {
        int width = registry.width();
        S handle = registry.handle(descriptor, this);
        // Restoring a new piece of state moves the cursor.
        sought &= registry.width() == width;
        return handle;
    }

    @Override
    public <S extends State> void forEachKey(StateDescriptor<S, ?> descriptor, KeyedStateFunction<K, S> function)
            throws Exception {
        S handle = getPartitionedState(descriptor);
        // Listed first, since the function may add and remove rows.
        for (K key : registry.keysWith(descriptor, rows)) {
            setKey(key);
            function.process(key, handle);
        }
        clearKey();
    }
}
