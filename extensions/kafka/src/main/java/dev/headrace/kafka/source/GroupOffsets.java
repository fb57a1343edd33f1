package dev.headrace.kafka.source;

import dev.headrace.kafka.client.Clients;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.WakeupException;

/**
 * Commits each checkpoint's offsets to the consumer group. A restore does not depend on them, so a failure only warns.
 *
 * <p><b>Thread:</b> the subtask offers, and the fetcher does the rest.
 */
final class GroupOffsets {
    // A coordinator that is starting or moving refuses for a moment, and the next checkpoint makes up for it.
    private static final Duration QUIET = Duration.ofSeconds(30);

    private final Clients clients;
    private final Consumer<?, ?> consumer;
    private volatile Map<TopicPartition, OffsetAndMetadata> offered = Map.of();
    private volatile boolean readToTheEnd;
    private Map<TopicPartition, OffsetAndMetadata> sent = Map.of();
    private Map<TopicPartition, OffsetAndMetadata> confirmed = Map.of();
    private long lastSuccess = System.nanoTime();
    private boolean warned;

    GroupOffsets(Clients clients, Consumer<?, ?> consumer) {
        this.clients = clients;
        this.consumer = consumer;
    }

    void offer(List<PartitionSplit> positions) {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        positions.forEach(split -> offsets.put(split.topicPartition(), new OffsetAndMetadata(split.offset())));
        offered = offsets;
        readToTheEnd = positions.stream().allMatch(split -> split.offset() >= split.stop());
    }

    @SuppressWarnings("ReferenceEquality") // Equal offsets are sent again, which keeps them from expiring.
    void send() {
        Map<TopicPartition, OffsetAndMetadata> offsets = offered;
        if (offsets != sent && !offsets.isEmpty()) {
            sent = offsets;
            consumer.commitAsync(offsets, (any, failure) -> {
                if (failure == null) {
                    confirmed = offsets;
                    lastSuccess = System.nanoTime();
                    warned = false;
                } else if (!(failure instanceof RetriableException)
                        || System.nanoTime() - lastSuccess > QUIET.toNanos()) {
                    warn(failure);
                }
            });
        }
    }

    /** Waits for the last offsets to be stored: for longer if they are the stops, where the group's next job starts. */
    void finish(Duration timeout) {
        while (!offered.equals(confirmed)) {
            try {
                consumer.commitSync(offered, readToTheEnd ? QUIET : timeout);
                return;
            } catch (WakeupException expected) {
                // It was meant to end a poll.
            } catch (KafkaException e) {
                warn(e);
                return;
            }
        }
    }

    private void warn(Exception failure) {
        if (!warned) {
            Clients.warn(String.valueOf(
                    clients.failure("commit offsets to the group " + clients.get("group.id"), "Read", failure)
                            .getMessage()));
        }
        warned = true;
    }
}
