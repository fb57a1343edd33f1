package dev.headrace.kafka.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.ProcessingTimeService;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.kafka.client.Clients;
import dev.headrace.memory.DataOutputSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Holds messages for the next checkpoint, within a limit.
 *
 * <p>It cannot wait for room, since the checkpoint that makes room arrives on this thread. So it asks for a checkpoint
 * at a quarter of the limit, slows the stream from half of it, and fails only at the whole.
 */
final class HeldDelivery implements Delivery {
    private static final int BATCH_BYTES = 256 << 10;
    private static final int MESSAGE_OVERHEAD = 100;
    private static final long COMMIT_MILLIS_WITHOUT_CHECKPOINTS = 200;
    // How long the second half of the limit lasts while the barrier is on its way, and once it has passed.
    private static final double MILLIS_FOR_BARRIER = 15_000;
    private static final double MILLIS_FOR_COMPLETION = 600_000;
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    private final Ledger ledger;
    private final WriterInitContext context;
    private final long limit;
    private final long largestMessage;

    private final DataOutputSerializer open = new DataOutputSerializer(4096);
    private final List<HeldBatch> sealed = new ArrayList<>();
    private @Nullable String markerTopic;
    private @Nullable String previousTopic;
    private long batches;
    // Running totals: of all messages, and of those that checkpoints have taken. The ledger counts the committed ones.
    private long writtenBytes;
    private long takenBytes;
    private boolean commitRequested;
    private double owedMillis;

    HeldDelivery(Ledger ledger, WriterInitContext context, long limit, Clients clients) {
        this.ledger = ledger;
        this.context = context;
        this.limit = limit;
        largestMessage = clients.getLong("max.request.size", 1 << 20) - MESSAGE_OVERHEAD;
        if (!context.isCheckpointingEnabled()) {
            String fact = "The job takes no checkpoints, so its exactly-once Kafka sink commits as it goes";
            if (context.getTaskInfo().getAttemptNumber() > 0) {
                throw new SuppressRestartsException(
                        fact + ", and a restart could write records twice. The log has the first failure.", null);
            }
            if (context.getTaskInfo().getIndexOfThisSubtask() == 0) {
                Clients.warn(fact + ". If the job fails and you run it again, records are written again.");
            }
        }
    }

    @Override
    public Producer<byte[], byte[]> producer() throws IOException {
        return ledger.producer();
    }

    @Override
    public void send(ProducerRecord<byte[], byte[]> message) throws IOException, InterruptedException {
        if (writtenBytes == takenBytes) {
            beginHolding(message.topic());
        }
        int before = open.length();
        HeldBatch.write(message, previousTopic, open);
        previousTopic = message.topic();
        int size = open.length() - before;
        // Once it is in a checkpoint, a message that the producer refuses would fail every restore.
        if (size > largestMessage) {
            throw new IOException(
                    "A message of %d bytes for the topic %s is too large. Raise max.request.size, and the topic's max.message.bytes."
                            .formatted(size, message.topic()));
        }
        writtenBytes += size;
        if (open.length() >= BATCH_BYTES) {
            seal();
        }
        if (writtenBytes - ledger.committedBytes() >= limit / 4) {
            makeRoom(size);
        }
    }

    private void beginHolding(String topic) {
        if (markerTopic == null) {
            markerTopic = topic;
        }
        if (!context.isCheckpointingEnabled()) {
            ProcessingTimeService time = context.getProcessingTimeService();
            var unused = time.registerTimer(
                    time.getCurrentProcessingTime() + COMMIT_MILLIS_WITHOUT_CHECKPOINTS,
                    now -> context.requestCommit());
        }
    }

    private void makeRoom(int added) throws IOException, InterruptedException {
        long held = writtenBytes - ledger.committedBytes();
        boolean awaitsCompletion = takenBytes > ledger.committedBytes();
        if (!context.isCheckpointingEnabled() && !awaitsCompletion) {
            ledger.commit(takeHeld());
            return;
        }
        if (!commitRequested && (writtenBytes - takenBytes >= limit / 4 || held >= limit / 2)) {
            commitRequested = true;
            context.requestCommit();
        }
        if (held > limit) {
            throw new IOException(
                    ("The exactly-once Kafka sink holds more than its limit of %d bytes, and no checkpoint has completed to "
                                    + "release them. Raise setMaxHeldSize or the parallelism, or choose AT_LEAST_ONCE.")
                            .formatted(limit));
        }
        if (held > limit / 2) {
            owedMillis += (awaitsCompletion ? MILLIS_FOR_COMPLETION : MILLIS_FOR_BARRIER) * added / (limit / 2.0);
            if (owedMillis >= 1) {
                Thread.sleep(Math.min((long) owedMillis, LONGEST_PAUSE_MILLIS));
                owedMillis %= 1;
            }
        }
    }

    private void seal() {
        if (open.length() > 0) {
            sealed.add(
                    new HeldBatch(ledger.writerId(), requireNonNull(markerTopic), ++batches, open.getCopyOfBuffer()));
            open.clear();
            previousTopic = null;
        }
    }

    @Override
    public List<HeldBatch> takeHeld() throws IOException {
        seal();
        if (writtenBytes > ledger.committedBytes()) {
            ledger.keepMarkerAlive(requireNonNull(markerTopic));
        }
        List<HeldBatch> taken = List.copyOf(sealed);
        sealed.clear();
        takenBytes = writtenBytes;
        commitRequested = false;
        return taken;
    }

    @Override
    public void close() {
        ledger.close();
    }
}
