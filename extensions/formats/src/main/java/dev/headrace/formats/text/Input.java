package dev.headrace.formats.text;

import java.io.IOException;
import java.io.InputStream;

/** Bytes that hold records, such as those of a file. */
public interface Input {
    /** For messages. */
    String name();

    /** The bytes from {@code offset} on. */
    InputStream open(long offset) throws IOException;

    /** Whether it may be opened more than once, as a pipe may not. */
    boolean isRepeatable();
}
