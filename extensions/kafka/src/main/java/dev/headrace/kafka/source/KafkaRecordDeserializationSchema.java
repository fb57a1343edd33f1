package dev.headrace.kafka.source;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.kafka.schema.DeserializationSchema;
import dev.headrace.types.ResultTypeQueryable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * Turns a whole message, with its key, headers and position, into records. Each subtask has its own copy, and closes it if it
 * is {@link AutoCloseable}.
 */
public interface KafkaRecordDeserializationSchema<T> extends Serializable, ResultTypeQueryable<T> {
    /** Called once, before the first message. */
    default void open(DeserializationSchema.InitializationContext context) throws Exception {}

    /**
     * Collects any number of records, the same ones each time for the same message. Throwing makes the message a bad
     * record, and what was collected from it is dropped. After a retriable or connection error it is tried again.
     */
    void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<T> out) throws IOException;

    static <V> KafkaRecordDeserializationSchema<V> valueOnly(DeserializationSchema<V> schema) {
        return new ValueSchema<>(schema);
    }

    static <V> KafkaRecordDeserializationSchema<V> valueOnly(Class<? extends Deserializer<V>> deserializer) {
        return valueOnly(deserializer, Map.of());
    }

    static <V> KafkaRecordDeserializationSchema<V> valueOnly(
            Class<? extends Deserializer<V>> deserializer, Map<String, String> configuration) {
        return new ValueDeserializer<>(deserializer, configuration);
    }
}
