package dev.headrace.kafka.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.jspecify.annotations.Nullable;

/**
 * Commits the batches of one writer, each once and in order, in whichever run of the job.
 *
 * <p>The marker is the number of the last committed batch. It is stored as an offset of a consumer group, in the same
 * transaction as that batch. After any doubt a new producer takes the writer's transactional id, which settles the
 * open transaction and shuts out the old producer, and only then is the marker read.
 *
 * <p>A marker is written before a checkpoint holds a batch. So one that is missing on a restore has expired; it never
 * means that nothing was committed.
 */
final class Ledger implements AutoCloseable {
    private static final long UNKNOWN = -1;
    private static final int ATTEMPTS = 3;
    private static final Duration RENEWAL = Duration.ofMinutes(1);
    // Long enough to abort an open transaction, which would otherwise hold readers up until it times out.
    private static final Duration CLOSING = Duration.ofSeconds(2);

    private final Clients clients;
    private final String writerId;
    private final MissingMarkerPolicy missingMarker;
    private @Nullable Producer<byte[], byte[]> producer;
    // Null until the present producer has taken the id and the marker has been read.
    private @Nullable ConsumerGroupMetadata group;
    private long committed;
    private long committedBytes;
    private long renewalDue = System.nanoTime();

    private Ledger(Clients clients, String writerId, long committed, MissingMarkerPolicy missingMarker) {
        this.clients = clients;
        this.writerId = writerId;
        this.committed = committed;
        this.missingMarker = missingMarker;
    }

    /** For a new writer. */
    static Ledger start(Clients clients, String writerId) {
        return new Ledger(clients, writerId, 0, MissingMarkerPolicy.FAIL);
    }

    /** For a writer of an earlier run, whose batches were restored. */
    static Ledger takeOver(Clients clients, String writerId, MissingMarkerPolicy missingMarker) {
        return new Ledger(clients, writerId, UNKNOWN, missingMarker);
    }

    String writerId() {
        return writerId;
    }

    long committedBytes() {
        return committedBytes;
    }

    Producer<byte[], byte[]> producer() throws IOException {
        if (producer == null) {
            producer = clients.with("transactional.id", writerId)
                    // Messages come in bursts, which larger batches carry in fewer requests.
                    .withDefault("batch.size", 64 << 10)
                    .producer();
        }
        return producer;
    }

    /** Writes the marker again, unless that was done just now. */
    void keepMarkerAlive(String markerTopic) throws IOException {
        if (System.nanoTime() - renewalDue >= 0) {
            transactWithRetries(markerTopic, List.of());
        }
    }

    /** Writes those of these consecutive batches that the marker does not cover. */
    void commit(List<HeldBatch> batches) throws IOException {
        transactWithRetries(batches.get(0).markerTopic, batches);
        committedBytes += batches.stream().mapToLong(HeldBatch::size).sum();
    }

    private void transactWithRetries(String markerTopic, List<HeldBatch> batches) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                transact(new TopicPartition(markerTopic, 0), batches);
                return;
            } catch (KafkaException e) {
                close();
                if (Clients.hasCause(e, Ledger::isRefusedMessage)) {
                    throw new BadInputException(
                            clients.failure("commit the Kafka transaction " + writerId, e)
                                            .getMessage()
                                    + " The message is kept in the checkpoint, if there is one. Change the topic's settings so"
                                    + " that it accepts the message, and start the job again.",
                            e);
                }
                if (attempt == ATTEMPTS || !Clients.hasCause(e, Ledger::mayPass)) {
                    throw clients.failure("commit the Kafka transaction " + writerId, e);
                }
            }
        }
    }

    private static boolean isRefusedMessage(Throwable cause) {
        return cause instanceof RecordTooLargeException
                || cause instanceof InvalidRecordException
                || cause instanceof InvalidTimestampException;
    }

    private static boolean mayPass(Throwable cause) {
        return cause instanceof RetriableException
                || cause instanceof ApplicationRecoverableException
                || cause instanceof TransactionAbortableException
                || cause instanceof InvalidTxnStateException
                || cause instanceof OutOfOrderSequenceException;
    }

    private void transact(TopicPartition marker, List<HeldBatch> batches) throws IOException {
        Producer<byte[], byte[]> sender = producer();
        if (group == null) {
            sender.initTransactions();
            readMarker(marker);
        }
        long last = committed;
        if (!batches.isEmpty()) {
            last = batches.get(batches.size() - 1).number;
            if (committed < batches.get(0).number - 1) {
                committed = guessMarker(batches.get(0).number, last);
            }
            if (committed >= last) {
                return;
            }
        }
        sender.beginTransaction();
        for (HeldBatch batch : batches) {
            if (batch.number > committed) {
                // A message that fails makes the commit fail.
                batch.forEach(message -> {
                    var unused = sender.send(message);
                });
            }
        }
        sender.sendOffsetsToTransaction(Map.of(marker, new OffsetAndMetadata(last)), requireNonNull(group));
        sender.commitTransaction();
        committed = last;
        renewalDue = System.nanoTime() + RENEWAL.toNanos();
    }

    private void readMarker(TopicPartition marker) throws IOException {
        try (Consumer<byte[], byte[]> reader = clients.with("group.id", writerId)
                .with("enable.auto.commit", false)
                .with("interceptor.classes", "")
                .consumer()) {
            OffsetAndMetadata stored = reader.committed(Set.of(marker)).get(marker);
            committed = Math.max(committed, stored == null ? UNKNOWN : stored.offset());
            group = reader.groupMetadata();
        }
    }

    private long guessMarker(long first, long last) throws BadInputException {
        String doubt =
                ("The broker at %s cannot say whether the records in the restored checkpoint were committed: the marker "
                                + "in the consumer group %s has expired, was deleted, or is on another cluster.")
                        .formatted(clients.get(Clients.SERVERS), writerId);
        if (missingMarker == MissingMarkerPolicy.FAIL) {
            throw new BadInputException(
                    doubt + " If the job stopped cleanly or ran on after that checkpoint, they were: "
                            + "call setMissingMarkerPolicy with SKIP. To write them, perhaps twice, call it with RESEND.");
        }
        boolean skip = missingMarker == MissingMarkerPolicy.SKIP;
        Clients.warn(doubt + (skip ? " They are taken as written." : " They are written now."));
        return skip ? last : first - 1;
    }

    /** The ledger may be used again, with a new producer. */
    @Override
    public void close() {
        Producer<byte[], byte[]> old = producer;
        producer = null;
        group = null;
        if (old != null) {
            old.close(CLOSING);
        }
    }
}
