package dev.headrace.kafka.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.kafka.schema.SerializationSchema;
import java.util.Map;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Puts a {@link KafkaRecordSerializationSchema} together. It needs a topic and a serializer for the value. A message
 * gets its record's event time as its timestamp, if its topic would accept and keep it. A setter may narrow the type of the records.
 */
public final class KafkaRecordSerializationSchemaBuilder<I> {
    private @Nullable TopicSelector<? super I> topics;
    private @Nullable KeyOrValue<? super I> key;
    private @Nullable KeyOrValue<? super I> value;
    private @Nullable HeaderProvider<? super I> headers;
    private @Nullable KafkaPartitioner<? super I> partitioner;

    KafkaRecordSerializationSchemaBuilder() {}

    public KafkaRecordSerializationSchemaBuilder<I> setTopic(String topic) {
        requireNonNull(topic, "topic");
        return this.<I>setTopicSelector(any -> topic);
    }

    public <T extends I> KafkaRecordSerializationSchemaBuilder<T> setTopicSelector(TopicSelector<? super T> selector) {
        KafkaRecordSerializationSchemaBuilder<T> narrowed = narrow();
        narrowed.topics = requireNonNull(selector, "selector");
        return narrowed;
    }

    public <T extends I> KafkaRecordSerializationSchemaBuilder<T> setKeySerializationSchema(
            SerializationSchema<? super T> schema) {
        return setKey(new KeyOrValue.OfSchema<>(schema));
    }

    public <T extends I> KafkaRecordSerializationSchemaBuilder<T> setKafkaKeySerializer(
            Class<? extends Serializer<? super T>> serializer) {
        return setKafkaKeySerializer(serializer, Map.of());
    }

    public <T extends I> KafkaRecordSerializationSchemaBuilder<T> setKafkaKeySerializer(
            Class<? extends Serializer<? super T>> serializer, Map<String, String> configuration) {
        return setKey(new KeyOrValue.OfSerializer<T>(serializer, configuration, true));
    }

    private <T extends I> KafkaRecordSerializationSchemaBuilder<T> setKey(KeyOrValue<T> writer) {
        KafkaRecordSerializationSchemaBuilder<T> narrowed = narrow();
        narrowed.key = writer;
        return narrowed;
    }

    public <T extends I> KafkaRecordSerializationSchemaBuilder<T> setValueSerializationSchema(
            SerializationSchema<T> schema) {
        return setValue(new KeyOrValue.OfSchema<>(schema));
    }

    public <T extends I> KafkaRecordSerializationSchemaBuilder<T> setKafkaValueSerializer(
            Class<? extends Serializer<? super T>> serializer) {
        return setKafkaValueSerializer(serializer, Map.of());
    }

    public <T extends I> KafkaRecordSerializationSchemaBuilder<T> setKafkaValueSerializer(
            Class<? extends Serializer<? super T>> serializer, Map<String, String> configuration) {
        return setValue(new KeyOrValue.OfSerializer<T>(serializer, configuration, false));
    }

    private <T extends I> KafkaRecordSerializationSchemaBuilder<T> setValue(KeyOrValue<T> writer) {
        KafkaRecordSerializationSchemaBuilder<T> narrowed = narrow();
        narrowed.value = writer;
        return narrowed;
    }

    public <T extends I> KafkaRecordSerializationSchemaBuilder<T> setHeaderProvider(
            HeaderProvider<? super T> provider) {
        KafkaRecordSerializationSchemaBuilder<T> narrowed = narrow();
        narrowed.headers = requireNonNull(provider, "provider");
        return narrowed;
    }

    public <T extends I> KafkaRecordSerializationSchemaBuilder<T> setPartitioner(
            KafkaPartitioner<? super T> partitioner) {
        KafkaRecordSerializationSchemaBuilder<T> narrowed = narrow();
        narrowed.partitioner = requireNonNull(partitioner, "partitioner");
        return narrowed;
    }

    @SuppressWarnings("unchecked") // All that has been set takes any I, and so any T.
    private <T extends I> KafkaRecordSerializationSchemaBuilder<T> narrow() {
        return (KafkaRecordSerializationSchemaBuilder<T>) this;
    }

    public KafkaRecordSerializationSchema<I> build() {
        if (topics == null) {
            throw new IllegalStateException("No topic. Call setTopic or setTopicSelector.");
        }
        if (value == null) {
            throw new IllegalStateException(
                    "No serializer for the value. Call setValueSerializationSchema or setKafkaValueSerializer.");
        }
        return new AssembledSchema<>(topics, key, value, headers, partitioner);
    }
}
