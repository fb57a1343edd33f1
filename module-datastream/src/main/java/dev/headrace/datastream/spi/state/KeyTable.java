package dev.headrace.datastream.spi.state;

import org.jspecify.annotations.Nullable;

/**
 * A value for each key, read and written through a cursor, so that a record costs one look-up.
 *
 * <p><b>Ownership:</b> the table keeps the value that it is given and copies the key. A value that was changed in place
 * must still be {@link #set}, since a back end may have handed out a copy.
 */
public interface KeyTable<K, V> {
    /** Moves the cursor to the key and returns its value, or null. */
    @Nullable
    V seek(K key);

    /** The same for a {@code Long} key. An operator that unboxes a key as soon as it has it never allocates the box. */
    @Nullable
    V seekLong(long key);

    /** The value of the key that was sought last, or null. */
    @Nullable
    V current();

    /** The key that was sought last, which must have a value. It is the table's own copy. */
    K currentKey();

    /** Gives a value to the key that was sought last. Null removes it. */
    void set(@Nullable V value);

    /** Values that have expired may still count. */
    boolean isEmpty();

    /** Visits every entry, in no particular order. The visitor must not use this table. */
    void forEach(Visitor<K, V> visitor) throws Exception;

    /** Gives every entry the value that the rewriter returns; null removes it. The rewriter must not use this table. */
    void rewrite(Rewriter<K, V> rewriter) throws Exception;

    @FunctionalInterface
    interface Rewriter<K, V> {
        @Nullable
        V rewritten(K key, V value) throws Exception;
    }

    @FunctionalInterface
    interface Visitor<K, V> {
        void visit(K key, V value) throws Exception;
    }
}
