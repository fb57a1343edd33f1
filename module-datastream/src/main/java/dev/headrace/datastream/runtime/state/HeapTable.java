package dev.headrace.datastream.runtime.state;

/** A {@link KeyTable} on the heap, which can make others of its own copy of the class. */
interface HeapTable<K, V> extends KeyTable<K, V> {
    int size();

    HeapTable<K, V> emptyLike(long seed, int expected);
}
