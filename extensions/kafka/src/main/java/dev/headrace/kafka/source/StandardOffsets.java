package dev.headrace.kafka.source;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;
import org.apache.kafka.common.TopicPartition;

/** What the factories of {@link OffsetsInitializer} return. */
@SuppressWarnings({"deprecation", "removal"}) // As in the interface.
enum StandardOffsets implements OffsetsInitializer {
    EARLIEST,
    LATEST;

    @Override
    public Map<TopicPartition, Long> getPartitionOffsets(
            Collection<TopicPartition> partitions, PartitionOffsetsRetriever retriever) {
        return this == EARLIEST ? retriever.beginningOffsets(partitions) : retriever.endOffsets(partitions);
    }

    record Committed(OffsetResetStrategy getAutoOffsetResetStrategy) implements OffsetsInitializer {
        @Override
        public Map<TopicPartition, Long> getPartitionOffsets(
                Collection<TopicPartition> partitions, PartitionOffsetsRetriever retriever) {
            return retriever.committedOffsets(partitions);
        }
    }

    record AtTime(long millis) implements OffsetsInitializer {
        @Override
        public Map<TopicPartition, Long> getPartitionOffsets(
                Collection<TopicPartition> partitions, PartitionOffsetsRetriever retriever) {
            // The ends come first, or a message that arrives between the two questions would be passed over.
            Map<TopicPartition, Long> offsets = new HashMap<>(retriever.endOffsets(partitions));
            retriever
                    .offsetsForTimes(partitions.stream().collect(Collectors.toMap(each -> each, each -> millis)))
                    .forEach((partition, found) -> offsets.put(partition, found.offset()));
            return offsets;
        }
    }

    record Given(Map<TopicPartition, Long> offsets, OffsetResetStrategy getAutoOffsetResetStrategy)
            implements OffsetsInitializer {
        @Override
        public Map<TopicPartition, Long> getPartitionOffsets(
                Collection<TopicPartition> partitions, PartitionOffsetsRetriever retriever) {
            Map<TopicPartition, Long> all = new HashMap<>(retriever.committedOffsets(partitions.stream()
                    .filter(partition -> !offsets.containsKey(partition))
                    .toList()));
            all.putAll(offsets);
            return all;
        }
    }
}
