package dev.headrace.flink.connectors;

import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.WriterInitContext;

/** Holds the place of a Flink sink until the job is translated. */
public record NativeSink<T>(org.apache.flink.api.connector.sink2.Sink<T> sink) implements Sink<T> {
    @Override
    public SinkWriter<T> createWriter(WriterInitContext context) {
        throw NativeSource.needsFlink(sink);
    }
}
