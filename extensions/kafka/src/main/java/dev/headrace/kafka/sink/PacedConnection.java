package dev.headrace.kafka.sink;

import dev.headrace.datastream.connector.InitContext;
import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.time.Duration;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A producer that is made on demand, and is given messages no faster than the brokers take them.
 *
 * <p>Left alone, a producer would fill its buffer, and behind a quota the messages would expire there. So they go in rounds,
 * of which at most two are unanswered, and a round is what the brokers have been taking in about a second.
 */
final class PacedConnection implements AutoCloseable {
    private static final long SMALLEST_ROUND = 16 << 10;
    private static final long LARGEST_ROUND =
            Math.min(8 << 20, Runtime.getRuntime().maxMemory() / 64);
    private static final double ROUND_NANOS = 1e9;
    // A quota lets a burst pass at full speed, so a quick round proves little.
    private static final double GROWTH = 1.5;
    // Below this, each message is sent alone, since a producer may add a small one to a batch of any size.
    private static final long SMALLEST_BATCH = 256;

    private final InitContext context;
    private final Duration closing;
    private Clients clients;
    private @Nullable WatchedProducer producer;
    private boolean sendsAlone;

    private long roundLimit = 4 * SMALLEST_ROUND;
    private long roundBytes;
    private long roundMessages;
    private long roundBegan = System.nanoTime();

    /** {@code closing} is how long a producer gets to wind up. */
    PacedConnection(Clients clients, InitContext context, Duration closing) {
        this.clients = clients;
        this.context = context;
        this.closing = closing;
    }

    Clients clients() {
        return clients;
    }

    Producer<byte[], byte[]> producer() throws IOException {
        return watched().client;
    }

    private WatchedProducer watched() throws IOException {
        if (producer == null) {
            producer = new WatchedProducer(clients);
        }
        return producer;
    }

    /** It may {@link #flush}, after the message has been handed over. */
    void send(ProducerRecord<byte[], byte[]> message, Callback callback) throws IOException, InterruptedException {
        watched().send(message, callback);
        roundBytes += TopicRules.sizeOf(message);
        roundMessages++;
        if (sendsAlone || roundBytes >= roundLimit) {
            endRound();
        }
    }

    private void endRound() throws IOException, InterruptedException {
        if (sendsAlone || watched().unanswered() > roundMessages) {
            flush();
        }
        long now = System.nanoTime();
        double factor = Math.min(GROWTH, ROUND_NANOS / (double) (now - roundBegan));
        roundLimit = Math.max(SMALLEST_ROUND, Math.min(LARGEST_ROUND, (long) (factor * (double) roundBytes)));
        roundBytes = 0;
        roundMessages = 0;
        roundBegan = now;
    }

    /** As {@link WatchedProducer#flush}. */
    void flush() throws IOException, InterruptedException {
        if (producer != null) {
            context.withoutCheckpointTimeout(producer::flush);
        }
    }

    /** As {@link WatchedProducer#check}. */
    void check() throws IOException {
        if (producer != null) {
            producer.check();
        }
    }

    void requireAlive() throws IOException {
        if (producer != null) {
            producer.requireAlive();
        }
    }

    boolean hasUnanswered() {
        return producer != null && producer.unanswered() > 0;
    }

    long batchSize() {
        return clients.getLong("batch.size", 16 << 10);
    }

    /** Takes effect with the next producer. Answers false if messages are sent alone already. */
    boolean shrinkBatches() {
        boolean couldShrink = !sendsAlone;
        sendsAlone = batchSize() / 4 < SMALLEST_BATCH;
        clients = clients.with("batch.size", (int) (batchSize() / 4));
        return couldShrink;
    }

    /** Gives the producer up, with what it has not sent. The next one has these settings, and starts slowly. */
    void reopenWith(Clients settings) {
        WatchedProducer old = producer;
        producer = null;
        clients = settings;
        roundLimit = SMALLEST_ROUND;
        if (old != null) {
            old.close(closing);
        }
    }

    @Override
    public void close() {
        reopenWith(clients);
    }
}
