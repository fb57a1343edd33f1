package dev.headrace.kafka.sink;

import dev.headrace.datastream.connector.InitContext;
import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Writes one transaction at a time for a {@link Ledger}, each short enough for its time-out, and without the messages that
 * the broker refuses. One that fails throws a {@link KafkaException}, after which only a new producer knows its outcome.
 */
final class Transactions {
    private static final long DEFAULT_TIMEOUT_MILLIS = 60_000;
    // The most that a stock broker allows.
    private static final long LONGEST_TIMEOUT_MILLIS = Duration.ofMinutes(15).toMillis();
    // The rest of the time-out is for the messages that are still on their way, and for the commit.
    private static final int PART_FOR_SENDING = 6;
    private static final BitSet NONE = new BitSet();

    private final PacedConnection connection;
    private final Topics topics;
    private final Markers markers;
    private final InitContext context;
    // The messages that have been rejected, by the number of their batch, until that is committed.
    private final Map<Long, BitSet> rejected = new HashMap<>();
    private Answers answers = new Answers();

    Transactions(PacedConnection connection, Topics topics, Markers markers, InitContext context) {
        this.connection = connection;
        this.topics = topics;
        this.markers = markers;
        this.context = context;
    }

    /** Commits the first of the batches and as many more as there is time for. Returns how many, and adds the marker's topics to {@code marked}. */
    int write(List<HeldBatch> batches, Set<String> marked) throws IOException, InterruptedException {
        long deadline = begin();
        int count = 0;
        Set<String> written = new HashSet<>();
        do {
            send(batches.get(count++), written);
        } while (count < batches.size() && deadline - System.nanoTime() > 0);
        connection.flush();
        answers.requireSuccess();
        for (HeldBatch batch : batches.subList(0, count)) {
            BitSet refused = rejected.get(batch.number);
            if (refused != null) {
                Set<String> own = existing(batch.topics());
                markers.writeRefused(own.isEmpty() ? existing(written) : own, batch.number, refused);
            }
        }
        marked.addAll(commit(written, batches.get(count - 1).number));
        batches.subList(0, count).forEach(batch -> rejected.remove(batch.number));
        return count;
    }

    /** Commits the marker alone, and returns the topics that have it. */
    Set<String> mark(Collection<String> under, long number) throws IOException, InterruptedException {
        begin();
        return commit(under, number);
    }

    private long begin() throws IOException {
        forgetLast();
        connection.producer().beginTransaction();
        return System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeoutMillis()) / PART_FOR_SENDING;
    }

    private void send(HeldBatch batch, Set<String> written) throws IOException, InterruptedException {
        List<ProducerRecord<byte[], byte[]>> messages = batch.messages();
        written.add(batch.markerTopic);
        for (int index = 0; index < messages.size(); index++) {
            ProducerRecord<byte[], byte[]> message = messages.get(index);
            written.add(message.topic());
            if (mayBeSent(batch, index, message)) {
                connection.send(topics.fit(message), answers);
            }
        }
    }

    private boolean mayBeSent(HeldBatch batch, int index, ProducerRecord<byte[], byte[]> message)
            throws IOException, InterruptedException {
        if (!rejected.isEmpty() && rejectedIn(batch).get(index)) {
            return false;
        }
        String objection = topics.objectionTo(message);
        if (objection != null) {
            reject(batch, index, message, objection, null);
        }
        return objection == null;
    }

    private void reject(
            HeldBatch batch,
            int index,
            ProducerRecord<byte[], byte[]> message,
            String reason,
            @Nullable Exception cause)
            throws IOException {
        context.reject(RefusedMessages.letterOf(message, reason), cause);
        rejected.computeIfAbsent(batch.number, absent -> new BitSet()).set(index);
    }

    private Set<String> commit(Collection<String> written, long number) throws IOException, InterruptedException {
        Set<String> under = existing(written);
        answers.markedUnder = under;
        markers.write(under, number);
        connection.producer().commitTransaction();
        forgetLast();
        return under;
    }

    private Set<String> existing(Collection<String> names) throws IOException, InterruptedException {
        Set<String> existing = new HashSet<>();
        for (String name : names) {
            if (topics.isPresent(name)) {
                existing.add(name);
            }
        }
        return existing;
    }

    /**
     * Finds the messages that the broker refuses, by sending each alone in transactions that are aborted. Answers false if
     * there was none.
     */
    boolean findRefused(HeldBatch batch) throws IOException, InterruptedException {
        boolean found = false;
        int rejectedBefore = rejectedIn(batch).cardinality();
        List<ProducerRecord<byte[], byte[]>> messages = batch.messages();
        long deadline = begin();
        for (int index = 0; index < messages.size(); index++) {
            ProducerRecord<byte[], byte[]> message = messages.get(index);
            if (!mayBeSent(batch, index, message)) {
                continue;
            }
            ProducerRecord<byte[], byte[]> fitted = topics.fit(message);
            Exception refusal = RefusedMessages.sendAlone(fitted, connection);
            if (refusal != null || deadline - System.nanoTime() < 0) {
                connection.producer().abortTransaction();
                deadline = begin();
            }
            if (refusal != null && RefusedMessages.isOfTimestamp(refusal, fitted)) {
                topics.stopSendingTimestamps(message.topic());
            } else if (refusal != null) {
                reject(batch, index, message, refusal.toString(), refusal);
            }
            found |= refusal != null;
        }
        connection.producer().abortTransaction();
        return found || rejectedIn(batch).cardinality() > rejectedBefore;
    }

    private BitSet rejectedIn(HeldBatch batch) {
        return rejected.getOrDefault(batch.number, NONE);
    }

    /** What fails from now on is not the last transaction. */
    void forgetLast() {
        answers = new Answers();
    }

    /** Whether the broker took a message of the last transaction, and so is there. */
    boolean wasAnswered() {
        return answers.anyTaken;
    }

    /** Words the failure of the last transaction. */
    IOException failure(String writerId, KafkaException thrown) {
        Set<String> under = answers.markedUnder;
        return under == null
                ? connection.clients().failure("commit the Kafka transaction " + writerId, "Write", thrown)
                : connection
                        .clients()
                        .failure(
                                "commit the marker of the Kafka transaction " + writerId + " under " + under,
                                "Read",
                                thrown);
    }

    /** Settings with more time for a transaction, or null if it has all that it can get. */
    @Nullable
    Clients withMoreTime() {
        long more = Math.min(LONGEST_TIMEOUT_MILLIS, 4 * timeoutMillis());
        Clients clients = connection.clients();
        return more <= timeoutMillis()
                ? null
                : clients.with("transaction.timeout.ms", (int) more)
                        .with("max.block.ms", Math.max(more, clients.getLong("max.block.ms", 60_000)))
                        .with("delivery.timeout.ms", (int) Math.max(more, WatchedProducer.deliveryMillis(clients)));
    }

    private long timeoutMillis() {
        return connection.clients().getLong("transaction.timeout.ms", DEFAULT_TIMEOUT_MILLIS);
    }

    /** How one transaction has fared. The producer's thread calls it. */
    private static final class Answers implements Callback {
        volatile boolean anyTaken;
        volatile @Nullable Exception failure;

        @Nullable
        Set<String> markedUnder;

        @Override
        public void onCompletion(RecordMetadata metadata, @Nullable Exception thrown) {
            if (thrown == null && !anyTaken) {
                anyTaken = true;
            } else if (thrown != null && failure == null) {
                failure = thrown;
            }
        }

        void requireSuccess() {
            if (failure != null) {
                throw new KafkaException(failure);
            }
        }
    }
}
