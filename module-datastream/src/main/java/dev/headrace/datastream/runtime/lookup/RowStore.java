package dev.headrace.datastream.runtime.lookup;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a table, by join key. The rows of a key are told apart by ids; where keys are unique, ids are null. Both
 * are in {@link KeyForm}.
 *
 * <p><b>Thread:</b> any number may {@link #get} at any time; everything else is for the one that loads.
 */
interface RowStore<R> extends Closeable {
    /** Null once the store is closed. See {@link Matches} for who owns the result. */
    Object @Nullable [] get(Object key) throws IOException;

    /** The row itself is not kept. */
    void put(Object key, @Nullable Object id, R row) throws IOException;

    void remove(Object key, @Nullable Object id) throws IOException;

    /** The key last noted for this id, by which a row is found when it is updated or deleted. */
    @Nullable
    Object notedKey(Object id) throws IOException;

    void noteKey(Object id, @Nullable Object key) throws IOException;

    /** Called once, after the table's rows and before the first {@link #get}. */
    void loaded() throws IOException;
}
