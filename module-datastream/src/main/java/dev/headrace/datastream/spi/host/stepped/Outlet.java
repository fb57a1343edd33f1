package dev.headrace.datastream.spi.host.stepped;

import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.datastream.spi.support.Shared;
import org.jspecify.annotations.Nullable;

/** A sink that is not copied, so that all subtasks of a {@link Rehearsal} hand their records to the caller's object. */
public interface Outlet<T> extends Sink<T>, Shared {
    void accept(T value, @Nullable Long timestamp);

    @Override
    default SinkWriter<T> createWriter(WriterInitContext context) {
        return new SinkWriter<>() {
            @Override
            public void write(T value, Context record) {
                accept(value, record.timestamp());
            }

            @Override
            public void flush(boolean endOfInput) {}

            @Override
            public void close() {}
        };
    }
}
