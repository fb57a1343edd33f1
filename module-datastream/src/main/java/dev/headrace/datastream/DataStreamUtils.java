package dev.headrace.datastream;

import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;

/** Shortcuts that depend on what only the user knows. */
public final class DataStreamUtils {
    private DataStreamUtils() {}

    /**
     * Treats a stream as keyed without moving its records. Each must already be in the subtask that {@code keyBy} would
     * send it to, as after an operator on the same key at the same parallelism; otherwise a key's state is split.
     */
    public static <T, K> KeyedStream<T, K> reinterpretAsKeyedStream(
            DataStream<T> stream, KeySelector<T, K> keySelector) {
        return reinterpretAsKeyedStream(
                stream, keySelector, TypeExtractor.getOutputType(keySelector, KeySelector.class, 1, stream.getType()));
    }

    public static <T, K> KeyedStream<T, K> reinterpretAsKeyedStream(
            DataStream<T> stream, KeySelector<T, K> keySelector, TypeInformation<K> keyType) {
        return new KeyedStream<>(stream, keySelector, keyType, Partitioning.Kind.FORWARD);
    }
}
