package dev.headrace.kafka.source;

import java.io.Serializable;
import org.apache.kafka.common.TopicPartition;

/**
 * What is left to read of one partition. Checkpoints store it.
 *
 * @param topicId tells the topic from a later one of the same name
 * @param emitted how many records of the message at {@code offset} have been given already
 * @param stop the first offset that is not read, or {@link #ENDLESS}
 * @param fromOldest whether {@code offset} is merely the oldest that there was, and may give way to retention
 */
public record PartitionSplit(
        String topic, int partition, String topicId, long offset, int emitted, long stop, boolean fromOldest)
        implements Serializable {
    public static final long ENDLESS = Long.MAX_VALUE;

    TopicPartition topicPartition() {
        return new TopicPartition(topic, partition);
    }

    PartitionSplit from(long nextOffset, int emittedThere) {
        return new PartitionSplit(topic, partition, topicId, nextOffset, emittedThere, stop, false);
    }

    @Override
    public String toString() {
        return topic + "-" + partition;
    }
}
