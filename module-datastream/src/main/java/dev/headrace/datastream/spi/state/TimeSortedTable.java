package dev.headrace.datastream.spi.state;

/** For each key, entries in order of a time, or of any other number. */
public interface TimeSortedTable<K, V> extends SortedTable<K, V> {
    /** Adds an entry behind those of the same time, and moves the cursor to it. */
    void add(long time, V value);

    /** Moves to the last entry at or before the time. */
    boolean floor(long time);

    /** Moves to the first entry at or after the time. */
    boolean ceiling(long time);

    /** Of the cursor's entry. */
    long time();
}
