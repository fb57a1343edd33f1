package dev.headrace.kafka.source;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.kafka.client.Clients;
import dev.headrace.kafka.schema.DeserializationSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Sets up a {@link KafkaSource}. It needs the brokers, what to read, and a deserializer. */
public final class KafkaSourceBuilder<T> {
    private final Map<String, Object> properties = new HashMap<>();
    private @Nullable PartitionChoice subscription;
    private @Nullable KafkaRecordDeserializationSchema<T> schema;
    private OffsetsInitializer start = OffsetsInitializer.earliest();
    private @Nullable OffsetsInitializer stop;
    private Boundedness boundedness = Boundedness.CONTINUOUS_UNBOUNDED;

    KafkaSourceBuilder() {}

    public KafkaSourceBuilder<T> setBootstrapServers(String servers) {
        return setProperty(Clients.SERVERS, servers);
    }

    /** The group to which each checkpoint's offsets are committed. The source does not join it. */
    public KafkaSourceBuilder<T> setGroupId(String groupId) {
        return setProperty("group.id", groupId);
    }

    public KafkaSourceBuilder<T> setClientIdPrefix(String prefix) {
        return setProperty(KafkaSource.CLIENT_ID_PREFIX, prefix);
    }

    public KafkaSourceBuilder<T> setTopics(String... topics) {
        return setTopics(List.of(topics));
    }

    public KafkaSourceBuilder<T> setTopics(List<String> topics) {
        return subscribe(new PartitionChoice.Named(Set.copyOf(topics)), topics.isEmpty());
    }

    /** Reads the topics whose whole name matches. */
    public KafkaSourceBuilder<T> setTopicPattern(Pattern pattern) {
        return subscribe(new PartitionChoice.Matching(requireNonNull(pattern, "pattern")), false);
    }

    public KafkaSourceBuilder<T> setPartitions(Set<TopicPartition> partitions) {
        return subscribe(new PartitionChoice.Listed(Set.copyOf(partitions)), partitions.isEmpty());
    }

    private KafkaSourceBuilder<T> subscribe(PartitionChoice next, boolean empty) {
        if (empty) {
            throw new IllegalArgumentException("A Kafka source needs at least one topic or partition.");
        }
        if (subscription != null) {
            throw new IllegalStateException(
                    "The source reads " + subscription + " already, and cannot add " + next + ".");
        }
        subscription = next;
        return this;
    }

    /** The default is {@link OffsetsInitializer#earliest}. */
    public KafkaSourceBuilder<T> setStartingOffsets(OffsetsInitializer start) {
        this.start = requireNonNull(start, "start");
        return this;
    }

    /** Makes the source bounded: it ends before these offsets, and can run in batch mode. */
    public KafkaSourceBuilder<T> setBounded(OffsetsInitializer stop) {
        return stopAt(stop, Boundedness.BOUNDED);
    }

    /** Ends before these offsets, but counts as unbounded, so the job runs in streaming mode. */
    public KafkaSourceBuilder<T> setUnbounded(OffsetsInitializer stop) {
        return stopAt(stop, Boundedness.CONTINUOUS_UNBOUNDED);
    }

    private KafkaSourceBuilder<T> stopAt(OffsetsInitializer stop, Boundedness boundedness) {
        this.stop = requireNonNull(stop, "stop");
        this.boundedness = boundedness;
        return this;
    }

    public KafkaSourceBuilder<T> setDeserializer(KafkaRecordDeserializationSchema<T> schema) {
        this.schema = requireNonNull(schema, "schema");
        return this;
    }

    public KafkaSourceBuilder<T> setValueOnlyDeserializer(DeserializationSchema<T> schema) {
        return setDeserializer(KafkaRecordDeserializationSchema.valueOnly(requireNonNull(schema, "schema")));
    }

    /** Sets a property of Kafka's consumer, or one of the source's own. */
    public KafkaSourceBuilder<T> setProperty(String key, String value) {
        properties.put(key, requireNonNull(value, key));
        return this;
    }

    public KafkaSourceBuilder<T> setProperties(Properties properties) {
        this.properties.putAll(Clients.entriesOf(properties));
        return this;
    }

    public KafkaSource<T> build() {
        Clients clients = new Clients(properties);
        if (subscription == null) {
            throw new IllegalStateException("Nothing to read. Call setTopics, setTopicPattern or setPartitions.");
        }
        if (schema == null) {
            throw new IllegalStateException("No deserializer. Call setValueOnlyDeserializer or setDeserializer.");
        }
        if ((start instanceof StandardOffsets.Committed || stop instanceof StandardOffsets.Committed)
                && clients.get("group.id") == null) {
            throw new IllegalStateException("Committed offsets belong to a consumer group. Call setGroupId.");
        }
        clients = clients.withDefault("isolation.level", "read_committed");
        return new KafkaSource<>(new SplitPlan(clients, subscription, start, stop), boundedness, schema);
    }
}
