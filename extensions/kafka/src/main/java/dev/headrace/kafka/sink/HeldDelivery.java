package dev.headrace.kafka.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.CommittingSinkWriter.CommittableOutput;
import dev.headrace.datastream.connector.ProcessingTimeService;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.kafka.client.Clients;
import dev.headrace.memory.DataOutputSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Packs messages into batches for the next checkpoint, and hands them to the engine, which keeps them.
 *
 * <p>It cannot wait for room, since the checkpoint that makes room arrives on this thread. So it asks for a checkpoint at a
 * quarter of its limit, and past the whole it slows the stream. It does that from a timer, so never within one event: a
 * watermark that closes many windows goes through at full speed.
 */
final class HeldDelivery implements Delivery {
    // A batch is the least that a transaction holds, so it must pass the tightest quota in time.
    private static final int BATCH_BYTES = 32 << 10;
    private static final long COMMIT_MILLIS_WITHOUT_CHECKPOINTS = 200;
    // The stream runs for a millisecond between two pauses. A barrier that is still on its way has to move with it.
    private static final long PAUSE_MILLIS_BEFORE_BARRIER = 5;
    private static final long PAUSE_MILLIS_AFTER_BARRIER = 50;

    private final Ledger ledger;
    private final WriterInitContext context;
    private final long limit;

    private final DataOutputSerializer open = new DataOutputSerializer(4096);
    // Used only behind a writer that wraps this one, and does not pass the engine's output on.
    private final List<HeldBatch> kept = new ArrayList<>();
    private CommittableOutput<HeldBatch> output = kept::add;
    private final Set<String> heldTopics = new HashSet<>();
    private @Nullable String firstTopic;
    private @Nullable String previousTopic;
    private long batches;
    // Running totals of the batches: all, those that checkpoints have taken, and those that one has been asked for.
    private long sealedBytes;
    private long takenBytes;
    private long requestedBytes;
    private boolean slowing;

    HeldDelivery(Ledger ledger, WriterInitContext context, long limit) {
        this.ledger = ledger;
        this.context = context;
        this.limit = limit;
        if (!context.isCheckpointingEnabled() && context.getTaskInfo().getIndexOfThisSubtask() == 0) {
            Clients.warn(
                    "The job takes no checkpoints, so its exactly-once Kafka sink commits as it goes. If the job fails "
                            + "and you run it again, records are written again.");
        }
    }

    @Override
    public Topics topics() {
        return ledger.topics();
    }

    @Override
    public void sendBatchesTo(CommittableOutput<HeldBatch> output) {
        this.output = output;
    }

    @Override
    public void send(ProducerRecord<byte[], byte[]> message) throws IOException, InterruptedException {
        if (!message.topic().equals(previousTopic)) {
            note(message.topic());
        }
        HeldBatch.write(message, previousTopic, open);
        previousTopic = message.topic();
        if (open.length() >= BATCH_BYTES) {
            seal();
            if (context.isCheckpointingEnabled()) {
                makeRoom();
            }
        }
    }

    private void note(String topic) {
        if (heldTopics.isEmpty() && !context.isCheckpointingEnabled()) {
            after(COMMIT_MILLIS_WITHOUT_CHECKPOINTS, now -> context.requestCommit());
        }
        heldTopics.add(topic);
        if (open.length() == 0) {
            firstTopic = topic;
        }
    }

    private void makeRoom() {
        if (sealedBytes - requestedBytes >= limit / 4) {
            requestedBytes = sealedBytes;
            context.requestCommit();
        }
        if (!slowing && isOverLimit()) {
            slowing = true;
            after(1, this::pause);
        }
    }

    private boolean isOverLimit() {
        return sealedBytes - ledger.committedBytes() > limit;
    }

    private void pause(long now) throws InterruptedException {
        slowing = isOverLimit();
        if (slowing) {
            Thread.sleep(
                    takenBytes > ledger.committedBytes() ? PAUSE_MILLIS_AFTER_BARRIER : PAUSE_MILLIS_BEFORE_BARRIER);
            after(1, this::pause);
        }
    }

    private void after(long millis, ProcessingTimeService.ProcessingTimeCallback callback) {
        ProcessingTimeService time = context.getProcessingTimeService();
        var unused = time.registerTimer(time.getCurrentProcessingTime() + millis, callback);
    }

    private void seal() throws IOException, InterruptedException {
        if (open.length() > 0) {
            HeldBatch batch =
                    new HeldBatch(ledger.writerId(), requireNonNull(firstTopic), ++batches, open.getCopyOfBuffer());
            sealedBytes += batch.size();
            open.clear();
            previousTopic = null;
            output.add(batch);
        }
    }

    @Override
    public List<HeldBatch> takeHeld() throws IOException, InterruptedException {
        seal();
        ledger.keepMarkerUnder(heldTopics);
        heldTopics.clear();
        takenBytes = sealedBytes;
        requestedBytes = sealedBytes;
        List<HeldBatch> taken = List.copyOf(kept);
        kept.clear();
        return taken;
    }

    @Override
    public void close() {
        ledger.close();
    }
}
