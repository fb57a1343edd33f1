package dev.headrace.datastream.spi.state;

/**
 * For each key, entries in the order that {@link java.util.Arrays#compareUnsigned(byte[], byte[])} gives their sort keys.
 *
 * <p><b>Ownership:</b> a sort key is copied when it is added. Those that are handed out must not be changed.
 */
public interface ByteSortedTable<K, V> extends SortedTable<K, V> {
    /** Adds an entry behind those with the same sort key, and moves the cursor to it. */
    void add(byte[] sortKey, V value);

    /** Moves to the last entry at or before the sort key. */
    boolean floor(byte[] sortKey);

    /** Moves to the first entry at or after the sort key. */
    boolean ceiling(byte[] sortKey);

    /** Moves to the first entry with this very sort key. */
    boolean find(byte[] sortKey);

    /** Of the cursor's entry. */
    byte[] sortKey();
}
