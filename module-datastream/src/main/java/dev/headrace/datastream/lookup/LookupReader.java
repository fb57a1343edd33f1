package dev.headrace.datastream.lookup;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/**
 * Reads a {@link LookupTable}. Only {@link #readAll} is required.
 *
 * <p><b>Thread:</b> the one that opened it. <b>Ownership:</b> a row that was handed over may be changed and reused.
 */
@FunctionalInterface
public interface LookupReader<R> extends Closeable {
    /** Hands over each row once, and remembers the place in the table's change log at which they stood. Called once. */
    void readAll(Rows<R> rows) throws Exception;

    /** The fields that tell rows apart. Without any, rows can be added, but not updated or deleted. */
    default List<String> primaryKey() {
        return List.of();
    }

    /**
     * The fields whose columns have a fixed width, and whose values are handed over without the spaces that fill them.
     * Spaces at the end of a key that is compared with one then do not count either.
     */
    default List<String> paddedFields() {
        return List.of();
    }

    /**
     * Hands over, in order, what has changed since the remembered place, and moves that place on.
     *
     * @return false if the table must be loaded anew, as when it keeps no change log or the place has expired
     */
    default boolean readChanges(Changes<R> changes) throws Exception {
        return false;
    }

    /**
     * For a partial cache: hands over the rows whose fields have these values, each of its field's class. Further rows
     * do no harm, since the join compares the keys again.
     */
    default void find(List<String> fields, List<Object> values, Rows<R> rows) throws Exception {
        throw new UnsupportedOperationException("This table cannot be searched by key; give the join a full cache.");
    }

    @Override
    default void close() throws IOException {}

    /** Takes rows. */
    @FunctionalInterface
    interface Rows<R> {
        /** Adds the row, in place of any with the same primary key. */
        void put(R row) throws Exception;
    }

    /** Takes inserts, updates and deletes. */
    interface Changes<R> extends Rows<R> {
        /** Removes the row, if there is one, whose {@link LookupReader#primaryKey} fields have these values. */
        void delete(List<?> primaryKey) throws Exception;
    }
}
