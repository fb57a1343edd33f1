package dev.headrace.kafka.source;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;
import org.apache.kafka.common.TopicPartition;

/** Where a {@link KafkaSource} starts or stops. It is asked when a job first starts; a checkpoint overrules it. */
@SuppressWarnings({"deprecation", "removal"}) // Kafka has no public successor to OffsetResetStrategy.
public interface OffsetsInitializer extends Serializable {
    Map<TopicPartition, Long> getPartitionOffsets(
            Collection<TopicPartition> partitions, PartitionOffsetsRetriever retriever);

    /** Where partitions start that got no offset. With {@code NONE} they are an error, as they always are for a stop. */
    default OffsetResetStrategy getAutoOffsetResetStrategy() {
        return OffsetResetStrategy.NONE;
    }

    /** The oldest messages that the broker still has. */
    static OffsetsInitializer earliest() {
        return StandardOffsets.EARLIEST;
    }

    /** The end of each partition, as it is when the job starts. */
    static OffsetsInitializer latest() {
        return StandardOffsets.LATEST;
    }

    /** The offsets of the source's consumer group. A partition without one is an error. */
    static OffsetsInitializer committedOffsets() {
        return committedOffsets(OffsetResetStrategy.NONE);
    }

    static OffsetsInitializer committedOffsets(OffsetResetStrategy otherwise) {
        return new StandardOffsets.Committed(otherwise);
    }

    /** The first message with this timestamp or a later one, or the end of a partition that has none. */
    static OffsetsInitializer timestamp(long epochMillis) {
        if (epochMillis < 0) {
            throw new IllegalArgumentException("A Kafka timestamp cannot be negative, as " + epochMillis + " is.");
        }
        return new StandardOffsets.AtTime(epochMillis);
    }

    /** These offsets. Other partitions take the group's committed offset if there is one, and else start earliest. */
    static OffsetsInitializer offsets(Map<TopicPartition, Long> offsets) {
        return offsets(offsets, OffsetResetStrategy.EARLIEST);
    }

    static OffsetsInitializer offsets(Map<TopicPartition, Long> offsets, OffsetResetStrategy otherwise) {
        return new StandardOffsets.Given(new HashMap<>(offsets), otherwise);
    }

    /** What the brokers know. A partition for which there is no answer is left out of the result. */
    interface PartitionOffsetsRetriever {
        Map<TopicPartition, Long> committedOffsets(Collection<TopicPartition> partitions);

        Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions);

        Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> partitions);

        Map<TopicPartition, OffsetAndTimestamp> offsetsForTimes(Map<TopicPartition, Long> timestamps);
    }
}
