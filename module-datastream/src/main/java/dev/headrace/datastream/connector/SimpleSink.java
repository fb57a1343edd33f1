package dev.headrace.datastream.connector;

import java.io.IOException;
import java.io.Serializable;

/** A sink of one method, for {@link Sink#of}. Each subtask calls its own copy, and it may keep the records. */
@FunctionalInterface
public interface SimpleSink<T> extends Serializable {
    void write(T record) throws IOException, InterruptedException;
}
