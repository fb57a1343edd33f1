package dev.headrace.kafka.source;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Makes a source's splits: which partitions, from where, and up to where. */
record SplitPlan(
        Clients clients,
        PartitionChoice subscription,
        OffsetsInitializer start,
        @Nullable OffsetsInitializer stop) implements Serializable {
    private static final String CURE =
            " To start this source afresh, give it a new uid and let the restore drop the old state.";

    /** The plan for partitions that appear while the job runs: all their messages are new to it. */
    SplitPlan forNewPartitions() {
        return new SplitPlan(clients, subscription, OffsetsInitializer.earliest(), stop);
    }

    List<PartitionSplit> splits() throws IOException {
        try (Brokers brokers = new Brokers(clients)) {
            Map<TopicPartition, String> topicIds = brokers.partitionsOf(subscription);
            Set<TopicPartition> partitions = topicIds.keySet();
            Map<TopicPartition, Long> starts = startsOf(partitions, brokers);
            Map<TopicPartition, Long> oldest =
                    start == StandardOffsets.EARLIEST ? starts : brokers.beginningOffsets(partitions);
            Map<TopicPartition, Long> stops = stop == null ? null : stop.getPartitionOffsets(partitions, brokers);
            List<PartitionSplit> splits = new ArrayList<>();
            for (Map.Entry<TopicPartition, String> entry : topicIds.entrySet()) {
                TopicPartition partition = entry.getKey();
                long first = offsetOf(partition, starts, "start");
                splits.add(new PartitionSplit(
                        partition.topic(),
                        partition.partition(),
                        entry.getValue(),
                        first,
                        0,
                        stops == null ? PartitionSplit.ENDLESS : offsetOf(partition, stops, "stop"),
                        first == oldest.getOrDefault(partition, -1L)));
            }
            return splits;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @SuppressWarnings({"deprecation", "removal"}) // As in OffsetsInitializer.
    private Map<TopicPartition, Long> startsOf(Set<TopicPartition> partitions, Brokers brokers) {
        Map<TopicPartition, Long> starts = new HashMap<>(start.getPartitionOffsets(partitions, brokers));
        List<TopicPartition> others =
                partitions.stream().filter(each -> !starts.containsKey(each)).toList();
        starts.putAll(
                switch (start.getAutoOffsetResetStrategy()) {
                    case EARLIEST -> brokers.beginningOffsets(others);
                    case LATEST -> brokers.endOffsets(others);
                    case NONE -> Map.of();
                });
        return starts;
    }

    private static long offsetOf(TopicPartition partition, Map<TopicPartition, Long> offsets, String kind)
            throws BadInputException {
        Long offset = offsets.get(partition);
        if (offset == null || offset < 0) {
            throw new BadInputException("The partition %s has no %s offset: none was given or committed.%s"
                    .formatted(
                            partition,
                            kind,
                            kind.equals("start")
                                    ? " committedOffsets(OffsetResetStrategy.EARLIEST) supplies one."
                                    : ""));
        }
        return offset;
    }

    static BadInputException madeAnew(String topic) {
        return new BadInputException(
                "The topic %s has been created anew, or is on another cluster, so the source's offsets do not apply.%s"
                        .formatted(topic, CURE));
    }

    /**
     * The partitions that a checkpoint's splits lack. Throws if their offsets do not belong to this source's topics.
     *
     * @param mayBeSuperseded whether splits may have ended with their topic. The fetchers check those that have not.
     */
    Set<TopicPartition> partitionsBeyond(List<PartitionSplit> stored, boolean mayBeSuperseded) throws IOException {
        for (PartitionSplit split : stored) {
            if (!subscription.includes(split.topicPartition())) {
                throw new BadInputException(
                        "The source was reading %s, and is now set to read %s.%s".formatted(split, subscription, CURE));
            }
        }
        try (Brokers brokers = new Brokers(clients)) {
            Map<TopicPartition, String> topicIds = brokers.partitionsOf(subscription);
            for (PartitionSplit split : stored) {
                String now = topicIds.remove(split.topicPartition());
                if (now != null && !now.equals(split.topicId()) && !mayBeSuperseded) {
                    throw madeAnew(split.topic());
                }
            }
            return topicIds.keySet();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
