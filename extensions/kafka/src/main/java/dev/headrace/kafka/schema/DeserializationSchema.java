package dev.headrace.kafka.schema;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.types.ResultTypeQueryable;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Turns a message's bytes into records. Each subtask has its own copy. */
public interface DeserializationSchema<T> extends Serializable, ResultTypeQueryable<T> {
    /** Called once, before the first message. */
    default void open(InitializationContext context) throws Exception {}

    /**
     * The message's record, or null to leave it out. Throwing makes it a bad record.
     *
     * @param message null for a tombstone
     */
    @Nullable
    T deserialize(byte @Nullable [] message) throws IOException;

    /** For messages that hold several records. The same bytes must give the same records each time. */
    default void deserialize(byte @Nullable [] message, Collector<T> out) throws IOException {
        T record = deserialize(message);
        if (record != null) {
            out.collect(record);
        }
    }

    /** Never asked, as in Flink's {@code KafkaSource}: a source ends at its stop offsets. */
    default boolean isEndOfStream(T nextElement) {
        return false;
    }

    /** Where the schema runs. */
    @FunctionalInterface
    interface InitializationContext {
        ClassLoader getUserCodeClassLoader();
    }
}
