package dev.headrace.datastream.spi.storage;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * A place for checkpoints and savepoints: objects that never change, each under a key such as {@code job/chk-7/state}. A
 * key consists of names with slashes between them, and no key is the folder of another.
 *
 * <p>Every call sees the effect of all calls that have returned. A call that throws may have had its effect or not, but
 * must not have it later. Callers do not retry, so a store repeats what fails for a passing reason.
 *
 * <p><b>Thread:</b> any, and several at once.
 */
public interface ObjectStore {
    /** Begins an object of any length, which takes the place of one that has the key. */
    Upload create(String key) throws IOException;

    /**
     * Opens up to {@code length} bytes from {@code offset} on. The stream is shorter, or empty, if the object ends before.
     *
     * @param length at least 1, and {@link Long#MAX_VALUE} for all the rest
     * @throws java.nio.file.NoSuchFileException if there is no such object
     */
    InputStream read(String key, long offset, long length) throws IOException;

    /**
     * Stores the object unless the key is taken, and answers whether it did. Of all callers, in any process, one succeeds.
     * The object appears whole or not at all, and outlasts a power cut once this has returned true.
     */
    boolean putIfAbsent(String key, byte[] bytes) throws IOException;

    /**
     * The keys of all objects below a folder, at any depth and in any order. A store that has folders of their own lists an
     * empty one too, with a slash at its end.
     *
     * @param folder empty, or with a slash at its end
     */
    List<String> list(String folder) throws IOException;

    /** Removes what {@link #list} gives under this key, if it is there. A power cut may bring it back. */
    void delete(String key) throws IOException;
}
