package dev.headrace.flink;

import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.Source;
import dev.headrace.flink.connectors.NativeSink;
import dev.headrace.flink.connectors.NativeSource;
import dev.headrace.types.TypeInformation;

/** Flink's own sources and sinks, for jobs that run on Flink. An embedded job that has one fails as it starts. */
public final class FlinkConnectors {
    private FlinkConnectors() {}

    /** For {@code fromSource}, whose watermark strategy Flink then applies to each split. */
    public static <T> Source<T, ?> source(
            org.apache.flink.api.connector.source.Source<T, ?, ?> source, TypeInformation<T> type) {
        return new NativeSource<>(source, type);
    }

    /** For {@code sinkTo}. */
    public static <T> Sink<T> sink(org.apache.flink.api.connector.sink2.Sink<T> sink) {
        return new NativeSink<>(sink);
    }
}
