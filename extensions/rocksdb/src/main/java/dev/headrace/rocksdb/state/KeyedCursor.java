package dev.headrace.rocksdb.state;

import org.jspecify.annotations.Nullable;

/** What one piece of a function's state holds for the current key. It is looked up once, when it is first needed. */
final class KeyedCursor<K, V> {
    private final RocksKeyedStates<K> states;
    private final RocksTable<K, V> table;
    private long soughtAt = -1;

    KeyedCursor(RocksKeyedStates<K> states, RocksTable<K, V> table) {
        this.states = states;
        this.table = table;
    }

    RocksTable<K, V> table() {
        return table;
    }

    @Nullable
    V get() {
        if (soughtAt == states.keyChanges()) {
            return table.current();
        }
        V value = states.seekIn(table);
        soughtAt = states.keyChanges();
        return value;
    }

    void set(@Nullable V value) {
        if (soughtAt != states.keyChanges()) {
            get();
        }
        table.set(value);
    }

    /** Stays on the key that the table's own cursor is on, until the current key changes or {@link #release}. */
    void follow() {
        soughtAt = states.keyChanges();
    }

    void release() {
        soughtAt = -1;
    }
}
