package dev.headrace.datastream.spi.state;

/**
 * Any number of entries for each key, stored one by one: a change costs about the same however many a key has, and on
 * disk they may outgrow the heap. A key without entries takes no room.
 *
 * <p>The table is its own cursor. {@link #seek} chooses a key, for as long as the operator is busy with one record, timer
 * or watermark. The other methods move among that key's entries, and those that answer false leave the cursor on none:
 *
 * <pre>{@code
 * table.seek(key);
 * for (boolean more = table.first(); more; more = table.next()) {
 *     if (isStale(table.value())) {
 *         table.remove();
 *     }
 * }
 * }</pre>
 *
 * <p><b>Ownership:</b> as in a {@link KeyTable}. A value that was changed in place must still be {@link #set}.
 */
public interface EntryTable<K, V> {
    /** Chooses the key. The cursor is then on no entry. */
    void seek(K key);

    /** See {@link KeyTable#seekLong}. */
    void seekLong(long key);

    /** The chosen key, which must have entries. It is the table's own copy. */
    K currentKey();

    boolean first();

    /** Moves on from the cursor's entry, also if that has just been removed. */
    boolean next();

    /** Of the cursor's entry. */
    V value();

    /** Gives the cursor's entry another value. */
    void set(V value);

    /** Removes the cursor's entry. */
    void remove();

    /** Removes all entries of the chosen key. */
    default void clear() {
        for (boolean more = first(); more; more = next()) {
            remove();
        }
    }

    /** What to throw when the cursor is asked for an entry and is on none. */
    static IllegalStateException noEntry() {
        return new IllegalStateException(
                "The table's cursor is on no entry. Use an entry only after a move that answered true, and not after removing it.");
    }
}
