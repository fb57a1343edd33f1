package dev.headrace.kafka.sink;

import dev.headrace.kafka.schema.SerializationSchema;
import java.io.Serializable;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Turns a record into a whole message: topic, key, value and headers. Each subtask has its own copy, and closes it if it is
 * {@link AutoCloseable}.
 */
@FunctionalInterface
public interface KafkaRecordSerializationSchema<T> extends Serializable {
    static <T> KafkaRecordSerializationSchemaBuilder<T> builder() {
        return new KafkaRecordSerializationSchemaBuilder<>();
    }

    /** Called once, before the first record. */
    default void open(SerializationSchema.InitializationContext context, KafkaSinkContext sinkContext)
            throws Exception {}

    /**
     * The record's message, or null to leave it out.
     *
     * @param timestamp the record's event time, if it has one
     */
    @Nullable
    ProducerRecord<byte[], byte[]> serialize(T element, KafkaSinkContext context, @Nullable Long timestamp);

    /** Where the schema runs. */
    interface KafkaSinkContext {
        /** The subtask's index, from 0. */
        int getParallelInstanceId();

        int getNumberOfParallelInstances();

        /** In ascending order. The array is shared between calls, and must not be changed. */
        int[] getPartitionsForTopic(String topic);
    }
}
