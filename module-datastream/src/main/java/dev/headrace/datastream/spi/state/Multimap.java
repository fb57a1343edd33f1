package dev.headrace.datastream.spi.state;

/**
 * For each key, entries that are found by a second key and come in no particular order. Neither an entry's key nor its
 * value may be null. With a count as the value it holds duplicates that can be taken back, such as the rows of one side
 * of a join:
 *
 * <pre>{@code
 * rows.seek(joinKey);
 * if (!rows.find(row)) {
 *     rows.put(row, change);
 * } else if (rows.value() + change == 0) {
 *     rows.remove();
 * } else {
 *     rows.set(rows.value() + change);
 * }
 * }</pre>
 *
 * <p>{@link #find} and {@link #put} end a pass that {@link #first} has begun. Equal entry keys must be serialized to equal
 * bytes, as those of map state must; a back end that depends on it refuses a type for which that is in doubt.
 */
public interface Multimap<K, E, V> extends EntryTable<K, V> {
    /** Moves the cursor to the entry, and answers whether there is one. */
    boolean find(E entryKey);

    /** Adds the entry or replaces its value, and moves the cursor to it. The entry's key is copied if it could change. */
    void put(E entryKey, V value);

    /** Of the cursor's entry. It must not be changed. */
    E entryKey();
}
