package dev.headrace.files.sink;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;

/** Turns records into the bytes of a file, one after another. Each subtask works on its own copy. */
@FunctionalInterface
public interface Encoder<T> extends Serializable {
    /** Writes what comes before the first record of each file, such as a header. */
    default void beginFile(OutputStream stream) throws IOException {}

    /** Writes the whole record, with whatever ends it. The stream is valid during this call only. */
    void encode(T element, OutputStream stream) throws IOException;
}
