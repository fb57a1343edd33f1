package dev.headrace.datastream.spi.state;

/**
 * For each key, entries in ascending order. Several may sort the same; they then stay in the order in which they were
 * added. Finding a place takes logarithmic time, and a range is read by finding one end and stepping from there.
 */
public interface SortedTable<K, V> extends EntryTable<K, V> {
    boolean last();

    /** Moves back from the cursor's entry, also if that has just been removed. */
    boolean previous();
}
