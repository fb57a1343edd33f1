package dev.headrace.kafka.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.kafka.client.Clients;
import dev.headrace.memory.MemorySize;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Sets up a {@link KafkaSink}. It needs the brokers and a record serializer. */
public final class KafkaSinkBuilder<T> {
    private static final long LEAST_HELD_BYTES = 1 << 20;

    private final Map<String, Object> properties = new HashMap<>();
    private @Nullable KafkaRecordSerializationSchema<T> schema;
    private @Nullable DeliveryGuarantee guarantee;
    private String idPrefix = "headrace";
    private long maxHeldBytes = 128 << 20;
    private MissingMarkerPolicy missingMarker = MissingMarkerPolicy.FAIL;

    KafkaSinkBuilder() {}

    public KafkaSinkBuilder<T> setBootstrapServers(String servers) {
        return setProperty(Clients.SERVERS, servers);
    }

    public KafkaSinkBuilder<T> setRecordSerializer(KafkaRecordSerializationSchema<T> schema) {
        this.schema = requireNonNull(schema, "schema");
        return this;
    }

    /** The default is exactly-once in a job that takes checkpoints, and at-least-once in any other. */
    public KafkaSinkBuilder<T> setDeliveryGuarantee(DeliveryGuarantee guarantee) {
        this.guarantee = requireNonNull(guarantee, "guarantee");
        return this;
    }

    /** How the sink's transactional ids and marker groups begin, for access rules. It need not be unique. */
    public KafkaSinkBuilder<T> setTransactionalIdPrefix(String prefix) {
        idPrefix = requireNonNull(prefix, "prefix");
        return this;
    }

    /**
     * How much one subtask of an exactly-once sink holds, mostly on disk, before it slows the stream: 128 MB by default. It
     * asks for an early checkpoint at a quarter of this.
     */
    public KafkaSinkBuilder<T> setMaxHeldSize(MemorySize size) {
        if (size.getBytes() < LEAST_HELD_BYTES || size.getBytes() > 1 << 30) {
            throw new IllegalArgumentException("The held size must be from 1 MB to 1 GB, not " + size + ".");
        }
        maxHeldBytes = size.getBytes();
        return this;
    }

    /** The default is {@link MissingMarkerPolicy#FAIL}. */
    public KafkaSinkBuilder<T> setMissingMarkerPolicy(MissingMarkerPolicy policy) {
        missingMarker = requireNonNull(policy, "policy");
        return this;
    }

    /** Sets a property of Kafka's producer. */
    public KafkaSinkBuilder<T> setProperty(String key, String value) {
        properties.put(key, requireNonNull(value, key));
        return this;
    }

    public KafkaSinkBuilder<T> setKafkaProducerConfig(Properties properties) {
        this.properties.putAll(Clients.entriesOf(properties));
        return this;
    }

    public KafkaSink<T> build() {
        Clients clients = new Clients(properties);
        if (schema == null) {
            throw new IllegalStateException("No serializer. Call setRecordSerializer.");
        }
        if (clients.get("transactional.id") != null) {
            throw new IllegalStateException(
                    "Each subtask needs a transactional.id of its own. Call setTransactionalIdPrefix in place of setting one.");
        }
        return new KafkaSink<>(clients, schema, guarantee, idPrefix, maxHeldBytes, missingMarker);
    }
}
