package dev.headrace.kafka.source;

import dev.headrace.kafka.client.Causes;
import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Asks the brokers about partitions and offsets. Its methods block, and throw {@link UncheckedIOException}. */
final class Brokers implements OffsetsInitializer.PartitionOffsetsRetriever, AutoCloseable {
    private final Clients clients;
    private final Admin admin;

    Brokers(Clients clients) throws IOException {
        this.clients = clients;
        admin = clients.admin();
    }

    /** The subscribed partitions in a fixed order, each with the id of its topic. */
    SortedMap<TopicPartition, String> partitionsOf(PartitionChoice subscription) {
        SortedMap<TopicPartition, String> found =
                new TreeMap<>(Comparator.comparing(TopicPartition::topic).thenComparing(TopicPartition::partition));
        Collection<String> topics = subscription.topics(
                () -> await("list the topics", admin.listTopics().names()));
        admin.describeTopics(topics).topicNameValues().forEach((topic, answer) -> {
            if (subscription instanceof PartitionChoice.Matching && isGone(answer)) {
                return;
            }
            TopicDescription description = await("find the topic " + topic, answer);
            for (int index = 0; index < description.partitions().size(); index++) {
                TopicPartition partition = new TopicPartition(topic, index);
                if (subscription.includes(partition)) {
                    found.put(partition, description.topicId().toString());
                }
            }
        });
        for (TopicPartition partition : subscription.required()) {
            if (!found.containsKey(partition)) {
                throw new UncheckedIOException(new IOException("The partition " + partition + " does not exist."));
            }
        }
        return found;
    }

    /** Whether a topic has been deleted since it was listed. */
    private boolean isGone(KafkaFuture<TopicDescription> answer) {
        try {
            await("find a topic", answer);
            return false;
        } catch (UncheckedIOException e) {
            return Causes.hasCause(e, UnknownTopicOrPartitionException.class::isInstance);
        }
    }

    @Override
    public Map<TopicPartition, Long> committedOffsets(Collection<TopicPartition> partitions) {
        String group = clients.get("group.id");
        Map<TopicPartition, Long> offsets = new HashMap<>();
        if (group != null && !partitions.isEmpty()) {
            var committed = await(
                    "read the offsets of the group " + group,
                    admin.listConsumerGroupOffsets(group, new ListConsumerGroupOffsetsOptions().requireStable(true))
                            .partitionsToOffsetAndMetadata());
            for (TopicPartition partition : partitions) {
                var found = committed.get(partition);
                if (found != null) {
                    offsets.put(partition, found.offset());
                }
            }
        }
        return offsets;
    }

    @Override
    public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions) {
        return look(partitions, any -> OffsetSpec.latest(), ListOffsetsResultInfo::offset);
    }

    @Override
    public Map<TopicPartition, Long> beginningOffsets(Collection<TopicPartition> partitions) {
        return look(partitions, any -> OffsetSpec.earliest(), ListOffsetsResultInfo::offset);
    }

    @Override
    public Map<TopicPartition, OffsetAndTimestamp> offsetsForTimes(Map<TopicPartition, Long> timestamps) {
        return look(
                timestamps.keySet(),
                partition -> OffsetSpec.forTimestamp(timestamps.getOrDefault(partition, 0L)),
                found -> new OffsetAndTimestamp(found.offset(), found.timestamp(), found.leaderEpoch()));
    }

    private <R> Map<TopicPartition, R> look(
            Collection<TopicPartition> partitions,
            Function<TopicPartition, OffsetSpec> question,
            Function<ListOffsetsResultInfo, R> result) {
        IsolationLevel isolation = "read_committed".equals(clients.get("isolation.level"))
                ? IsolationLevel.READ_COMMITTED
                : IsolationLevel.READ_UNCOMMITTED;
        var answer = admin.listOffsets(
                partitions.stream().collect(Collectors.toMap(each -> each, question)),
                new ListOffsetsOptions(isolation));
        return await("look up offsets", answer.all()).entrySet().stream()
                .filter(entry -> entry.getValue().offset() >= 0)
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> result.apply(entry.getValue())));
    }

    private <R> R await(String action, KafkaFuture<R> answer) {
        try {
            return answer.get();
        } catch (ExecutionException | InterruptedException e) {
            throw new UncheckedIOException(
                    e.getCause() instanceof UnknownTopicOrPartitionException
                            ? new IOException(
                                    "Cannot %s: it does not exist at %s."
                                            .formatted(action, clients.get(Clients.SERVERS)),
                                    e.getCause())
                            : clients.failure(action, "Read", e));
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
