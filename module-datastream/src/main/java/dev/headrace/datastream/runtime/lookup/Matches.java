package dev.headrace.datastream.runtime.lookup;

import java.io.Closeable;
import java.util.List;

/**
 * One subtask's way to the rows of a key.
 *
 * <p><b>Ownership:</b> the array and its rows belong to a cache that other threads read, and must not be changed.
 */
interface Matches extends Closeable {
    Object[] NONE = {};

    /** {@code key} is the {@link KeyForm} of {@code streamKey}. */
    Object[] of(Object key, Object streamKey) throws Exception;

    /** What the table's reader says. */
    List<String> paddedFields();
}
