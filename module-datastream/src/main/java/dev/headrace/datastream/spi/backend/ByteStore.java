package dev.headrace.datastream.spi.backend;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorted keys and values off the heap, which last until the store is closed.
 *
 * <p><b>Thread:</b> one writes while any number read; a write is seen as soon as it returns. No call may overlap
 * {@link #close}. <b>Ownership:</b> arguments are not kept, and results are the caller's.
 */
public interface ByteStore extends Closeable {
    byte @Nullable [] get(byte[] key) throws IOException;

    /** The values of all keys that start with these bytes, the first of which is not 0xFF. */
    List<byte[]> startingWith(byte[] prefix) throws IOException;

    void put(byte[] key, byte[] value, int valueLength) throws IOException;

    void delete(byte[] key) throws IOException;

    /** The bulk of the writing is done: the moment to arrange the data for reading. */
    void loaded() throws IOException;
}
