package dev.headrace.kafka.sink;

import static dev.headrace.kafka.client.Causes.hasCause;

import dev.headrace.datastream.connector.InitContext;
import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.jspecify.annotations.Nullable;

/**
 * Commits the batches of one writer, each once and in order, in whichever run of the job.
 *
 * <p>Each transaction carries the {@link Markers marker}. After any doubt a new producer takes the writer's transactional id,
 * which settles the open transaction and shuts out the old producer, and only then is the marker read.
 *
 * <p>The marker is written under a batch's topics before a checkpoint holds that batch, and again with it. So a batch is
 * committed if any marker has reached it, and is not if one of its own topics has a lower one. A missing marker never means
 * that nothing was committed.
 */
final class Ledger implements AutoCloseable {
    private static final int ATTEMPTS = 3;
    private static final long RENEWAL_NANOS = Duration.ofMinutes(1).toNanos();
    // Long enough to abort an open transaction, which would otherwise hold readers up until it times out.
    private static final Duration CLOSING = Duration.ofSeconds(2);
    private static final List<Class<?>> PASSING = List.of(
            RetriableException.class,
            ProducerFencedException.class,
            InvalidProducerEpochException.class,
            InvalidPidMappingException.class,
            TransactionAbortableException.class,
            InvalidTxnStateException.class,
            OutOfOrderSequenceException.class);

    private final String writerId;
    private final InitContext context;
    private final PacedConnection connection;
    private final Topics topics;
    private final Markers markers;
    private final Transactions transactions;
    private final Map<String, Long> markedAtNanos = new HashMap<>();
    // Null for a new writer, and once a restored batch is known to be uncommitted.
    private @Nullable EarlierRun earlier;
    private boolean hasId;
    private boolean inDoubt;
    private long committed;
    private long committedBytes;
    // Both start over after a failure.
    private int batchesPerTransaction = Integer.MAX_VALUE;
    private boolean seeksRefused;
    private int failures;

    /** For a new writer. */
    Ledger(Clients clients, String writerId, InitContext context) {
        this.writerId = writerId;
        this.context = context;
        // Messages come in bursts, which larger batches carry in fewer requests.
        Clients settings = clients.with("transactional.id", writerId)
                .with("group.id", writerId)
                .withDefault("batch.size", 64 << 10);
        connection = new PacedConnection(settings, context, CLOSING);
        topics = new Topics(connection, context);
        markers = new Markers(writerId, connection, topics);
        transactions = new Transactions(connection, topics, markers, context);
    }

    /** For a writer of an earlier run, whose batches were restored. */
    static Ledger takeOver(Clients clients, String writerId, InitContext context, MissingMarkerPolicy missingMarker) {
        Ledger ledger = new Ledger(clients, writerId, context);
        ledger.earlier =
                new EarlierRun(writerId, ledger.connection, ledger.topics, ledger.markers, context, missingMarker);
        return ledger;
    }

    String writerId() {
        return writerId;
    }

    Topics topics() {
        return topics;
    }

    long committedBytes() {
        return committedBytes;
    }

    /** Writes the marker under those of the topics that have not had it just now. */
    void keepMarkerUnder(Set<String> names) throws IOException, InterruptedException {
        markedAtNanos.values().removeIf(time -> System.nanoTime() - time > RENEWAL_NANOS);
        Set<String> due = new HashSet<>(names);
        due.removeAll(markedAtNanos.keySet());
        repeatUntil(due::isEmpty, () -> {
            takeId();
            noteMarked(transactions.mark(due, committed));
            due.clear();
        });
    }

    /** Writes those of these consecutive batches that are not committed yet. */
    void commit(List<HeldBatch> batches) throws IOException, InterruptedException {
        long last = batches.get(batches.size() - 1).number;
        repeatUntil(() -> committed >= last, () -> {
            if (earlier != null) {
                committed = earlier.lastSettled(batches);
                earlier = committed < last ? null : earlier;
            } else {
                takeId();
                writeSome(batches.stream()
                        .filter(batch -> batch.number > committed)
                        .limit(batchesPerTransaction)
                        .toList());
            }
        });
        committedBytes += batches.stream().mapToLong(HeldBatch::size).sum();
    }

    private void writeSome(List<HeldBatch> batches) throws IOException, InterruptedException {
        if (batches.isEmpty()) {
            return;
        }
        if (seeksRefused) {
            boolean found = transactions.findRefused(batches.get(0));
            seeksRefused = false;
            // If each message passes alone, it is their batches that are too large.
            if (found || connection.shrinkBatches()) {
                failures = 0;
            }
            if (!found) {
                reopenWith(connection.clients());
                return;
            }
        }
        Set<String> marked = new HashSet<>();
        committed = batches.get(transactions.write(batches, marked) - 1).number;
        noteMarked(marked);
        batchesPerTransaction = (int) Math.min(Integer.MAX_VALUE, 2L * batchesPerTransaction);
    }

    private void noteMarked(Set<String> names) {
        names.forEach(name -> markedAtNanos.put(name, System.nanoTime()));
        failures = 0;
    }

    private void reopenWith(Clients settings) {
        connection.reopenWith(settings);
        hasId = false;
    }

    private void takeId() throws IOException, InterruptedException {
        if (topics.largestBatch() < connection.batchSize()) {
            reopenWith(connection.clients().with("batch.size", (int) topics.largestBatch()));
        }
        if (!hasId) {
            connection.producer().initTransactions();
            hasId = true;
        }
        if (inDoubt) {
            markers.read().values().forEach(marker -> committed = Math.max(committed, marker));
            inDoubt = false;
        }
    }

    private void repeatUntil(BooleanSupplier done, InitContext.Waiting step) throws IOException, InterruptedException {
        context.withoutCheckpointTimeout(() -> {
            while (!done.getAsBoolean()) {
                try {
                    step.run();
                } catch (KafkaException e) {
                    startOver(e);
                }
            }
        });
    }

    /** Goes on with a single batch. If that has failed too, it looks for refused messages, or gives a slow broker more time. */
    private void startOver(KafkaException thrown) throws IOException {
        connection.requireAlive();
        boolean refused = RefusedMessages.isRefusal(thrown);
        boolean mayPass = hasCause(thrown, cause -> PASSING.stream().anyMatch(type -> type.isInstance(cause)));
        Clients patient = !refused && batchesPerTransaction == 1 && transactions.wasAnswered()
                ? transactions.withMoreTime()
                : null;
        if (!(refused || mayPass) || (patient == null && ++failures == ATTEMPTS)) {
            throw transactions.failure(writerId, thrown);
        }
        seeksRefused = refused && batchesPerTransaction == 1;
        batchesPerTransaction = 1;
        inDoubt = true;
        transactions.forgetLast();
        topics.forget();
        reopenWith(patient == null ? connection.clients() : patient);
    }

    @Override
    public void close() {
        try (topics) {
            connection.close();
        }
    }
}
