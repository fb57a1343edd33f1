package dev.headrace.kafka.source;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.kafka.client.Plugins;
import dev.headrace.kafka.schema.DeserializationSchema;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Reads a message's value with one of Kafka's deserializers. */
final class ValueDeserializer<T> implements KafkaRecordDeserializationSchema<T>, Closeable {
    private static final long serialVersionUID = 1L;

    private final Class<? extends Deserializer<T>> type;
    private final HashMap<String, String> configuration;
    private transient @Nullable Deserializer<T> deserializer;

    ValueDeserializer(Class<? extends Deserializer<T>> type, Map<String, String> configuration) {
        this.type = type;
        this.configuration = new HashMap<>(configuration);
    }

    @Override
    public void open(DeserializationSchema.InitializationContext context) {
        deserializer = Plugins.instantiate(type);
        deserializer.configure(configuration, false);
    }

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<T> out) {
        T value = requireNonNull(deserializer).deserialize(record.topic(), record.headers(), record.value());
        if (value != null) {
            out.collect(value);
        }
    }

    @Override
    public TypeInformation<T> getProducedType() {
        // Not closed: it was never configured, and many a deserializer's close would trip over that.
        return TypeExtractor.getTypeArgument(Plugins.instantiate(type), Deserializer.class, 0);
    }

    @Override
    public void close() throws IOException {
        Plugins.close(deserializer);
    }
}
