package dev.headrace.kafka.sink;

import static dev.headrace.kafka.client.Causes.hasCause;

import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/**
 * What one writer stores on the broker beside its messages, as offsets of consumer groups and in the same transactions.
 *
 * <p>The marker is the number of the last committed batch, in the group that has the writer's id. An offset needs a topic,
 * and goes when that is deleted, so a transaction writes it under each of its topics. A batch of which some messages were
 * refused also has a group of its own, which says which, so that a restore can make the same dead letters again.
 *
 * <p>A failure to reach the broker is thrown as a {@link KafkaException}.
 */
final class Markers {
    private final String writerId;
    private final PacedConnection connection;
    private final Topics topics;
    private @Nullable ConsumerGroupMetadata group;

    Markers(String writerId, PacedConnection connection, Topics topics) {
        this.writerId = writerId;
        this.connection = connection;
        this.topics = topics;
    }

    /** Adds the marker to the open transaction. */
    void write(Collection<String> under, long number) throws IOException {
        if (group == null) {
            group = metadataOf(writerId);
        }
        send(group, under, new OffsetAndMetadata(number));
    }

    /** Adds the positions of a batch's refused messages. The largest batch has 20,165, whose bits fit a broker's 4,096 characters. */
    void writeRefused(Collection<String> under, long number, BitSet refused) throws IOException {
        String bits = Base64.getEncoder().encodeToString(refused.toByteArray());
        send(metadataOf(groupOf(number)), under, new OffsetAndMetadata(number, bits));
    }

    private void send(ConsumerGroupMetadata target, Collection<String> under, OffsetAndMetadata value)
            throws IOException {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        under.forEach(topic -> offsets.put(new TopicPartition(topic, 0), value));
        connection.producer().sendOffsetsToTransaction(offsets, target);
    }

    private ConsumerGroupMetadata metadataOf(String name) throws IOException {
        Clients settings = connection
                .clients()
                .with("group.id", name)
                .with("enable.auto.commit", false)
                .with("interceptor.classes", "");
        try (Consumer<byte[], byte[]> member = settings.consumer()) {
            return member.groupMetadata();
        }
    }

    /** The marker under each topic that has one. No transaction of the writer's may be open. */
    Map<String, Long> read() throws IOException, InterruptedException {
        Map<String, Long> byTopic = new HashMap<>();
        offsetsOf(List.of(writerId)).getOrDefault(writerId, Map.of()).forEach((partition, marker) -> {
            if (marker != null) {
                byTopic.put(partition.topic(), marker.offset());
            }
        });
        return byTopic;
    }

    /** The refused messages of those of these committed batches that had any, by the batch's number. */
    Map<Long, BitSet> readRefused(List<HeldBatch> batches) throws IOException, InterruptedException {
        Map<Long, BitSet> refused = new HashMap<>();
        for (var offsets : offsetsOf(
                        batches.stream().map(batch -> groupOf(batch.number)).toList())
                .values()) {
            for (OffsetAndMetadata note : offsets.values()) {
                if (note != null) {
                    refused.put(
                            note.offset(), BitSet.valueOf(Base64.getDecoder().decode(note.metadata())));
                }
            }
        }
        return refused;
    }

    private Map<String, Map<TopicPartition, OffsetAndMetadata>> offsetsOf(List<String> groups)
            throws IOException, InterruptedException {
        Map<String, ListConsumerGroupOffsetsSpec> questions = new HashMap<>();
        groups.forEach(name -> questions.put(name, new ListConsumerGroupOffsetsSpec()));
        return await(topics.admin()
                .listConsumerGroupOffsets(questions, new ListConsumerGroupOffsetsOptions().requireStable(true))
                .all());
    }

    /** False if the writer's id has expired, or is on another cluster. A broker before 3.0 cannot tell. */
    boolean isWriterKnown() throws IOException, InterruptedException {
        try {
            await(topics.admin().describeTransactions(List.of(writerId)).description(writerId));
            return true;
        } catch (KafkaException e) {
            if (hasCause(e, TransactionalIdNotFoundException.class::isInstance)) {
                return false;
            }
            if (hasCause(e, UnsupportedVersionException.class::isInstance)) {
                return true;
            }
            throw e;
        }
    }

    private String groupOf(long batch) {
        return writerId + "-" + batch;
    }

    private static <R> R await(KafkaFuture<R> answer) throws InterruptedException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw new KafkaException(e);
        }
    }
}
