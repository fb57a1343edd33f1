package dev.headrace.datastream.runtime.state;

import org.jspecify.annotations.Nullable;

/** A {@link KeyTable} on the heap, which can make others of its own copy of the class. */
interface HeapTable<K, V> extends KeyTable<K, V> {
    int size();

    /** Adds the current key, which must have a value, in the form that the table keeps it in. */
    void addCurrentKeyTo(TimeHeap heap, long time);

    @Nullable
    V seekEarliestOf(TimeHeap heap);

    /** Leaves the cursor undefined. */
    void clear();

    HeapTable<K, V> emptyLike(long seed, int expected);
}
