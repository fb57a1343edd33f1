package dev.headrace.datastream.connector;

import java.io.IOException;

/** A {@link SimpleSink} as a sink, and as its own writer. */
record SimpleSinkAdapter<T>(SimpleSink<T> sink) implements Sink<T>, SinkWriter<T> {
    @Override
    public SinkWriter<T> createWriter(WriterInitContext context) {
        return this;
    }

    @Override
    public void write(T element, Context context) throws IOException, InterruptedException {
        sink.write(element);
    }

    @Override
    public void flush(boolean endOfInput) {}

    @Override
    public void close() {}
}
