package dev.headrace.datastream.connector;

import java.io.IOException;
import java.io.Serializable;

/** Where a stream's records end up. Each subtask works on its own copy, and makes one writer. */
@FunctionalInterface
public interface Sink<T> extends Serializable {
    /** A sink that passes each record to one method. */
    static <T> Sink<T> of(SimpleSink<T> sink) {
        return new SimpleSinkAdapter<>(sink);
    }

    SinkWriter<T> createWriter(WriterInitContext context) throws IOException;
}
