package dev.headrace.files;

import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.types.ResultTypeQueryable;
import java.io.IOException;
import java.io.Serializable;

/** How the bytes of a file become records. */
public abstract class StreamFormat<T> implements ResultTypeQueryable<T>, Serializable {
    private static final long serialVersionUID = 1L;

    StreamFormat() {}

    abstract SplitReader<T> open(FileSourceSplit split) throws IOException;

    /** Whether a record starts after every byte 0x0A, so that a file can be cut there. */
    abstract boolean canSplitAtLineFeeds();
}
