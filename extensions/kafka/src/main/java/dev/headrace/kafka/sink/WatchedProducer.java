package dev.headrace.kafka.sink;

import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * One producer, with a flush that can be relied on. The producer's own is not:
 *
 * <ul>
 *   <li>It never returns if the producer's thread has died, or, in 3.9, if a transaction's topic has been deleted.
 *   <li>It never returns if a batch that is too large for its topic is split into the same batch again and again.
 *   <li>In 3.9 it returns too early if a batch has been split.
 * </ul>
 */
final class WatchedProducer {
    private static final long LOOK_MILLIS = 100;
    private static final int MOST_SPLITS = 50;

    final Producer<byte[], byte[]> client;
    private final Clients clients;
    private final AtomicReference<@Nullable Thread> thread = new AtomicReference<>();
    private final @Nullable Metric splits;
    private final ExecutorService flusher = Executors.newSingleThreadExecutor(work -> {
        Thread made = new Thread(work, Thread.currentThread().getName() + " Kafka flush");
        made.setDaemon(true);
        return made;
    });
    private final AtomicLong answered = new AtomicLong();
    private long sent;
    private double splitsWhenAnswered;

    WatchedProducer(Clients clients) throws IOException {
        this.clients = clients;
        client = clients.producer(() -> thread.set(Thread.currentThread()));
        splits = client.metrics().values().stream()
                .filter(metric -> metric.metricName().name().equals("batch-split-total"))
                .findAny()
                .orElse(null);
    }

    /** How long a message may wait for its answer. The producer raises its default where one request may take longer. */
    static long deliveryMillis(Clients clients) {
        return clients.getLong(
                "delivery.timeout.ms", Math.max(120_000, requestMillis(clients) + clients.getLong("linger.ms", 5)));
    }

    private static long requestMillis(Clients clients) {
        return clients.getLong("request.timeout.ms", 30_000);
    }

    void send(ProducerRecord<byte[], byte[]> message, Callback callback) {
        var unused = client.send(message, (metadata, thrown) -> {
            callback.onCompletion(metadata, thrown);
            answered.incrementAndGet();
        });
        sent++;
    }

    long unanswered() {
        return sent - answered.get();
    }

    /** Returns when each message's callback has run. Throws as {@link #check} does, and Kafka's time-out. */
    void flush() throws IOException, InterruptedException {
        long patience = deliveryMillis(clients) + requestMillis(clients);
        long began = System.nanoTime();
        Future<?> flushing = null;
        while (unanswered() > 0) {
            check();
            if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began) > patience) {
                throw new org.apache.kafka.common.errors.TimeoutException("delivery.timeout.ms has passed");
            }
            if (flushing == null || flushing.isDone()) {
                flushing = flusher.submit(client::flush);
            }
            awaitBriefly(flushing);
        }
        splitsWhenAnswered = splitCount();
    }

    private void awaitBriefly(Future<?> flushing) throws IOException, InterruptedException {
        try {
            flushing.get(LOOK_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException stillWaiting) {
            // The caller looks at the producer, and asks again.
        } catch (ExecutionException e) {
            throw clients.failure("flush the Kafka producer", e);
        }
    }

    /** Throws {@link EndlessSplitting} if some messages may never be answered. The producer must be given up then. */
    void check() throws IOException {
        requireAlive();
        if (unanswered() == 0) {
            splitsWhenAnswered = splitCount();
        } else if (splitCount() - splitsWhenAnswered > MOST_SPLITS) {
            throw new EndlessSplitting();
        }
    }

    private double splitCount() {
        return splits == null ? 0 : ((Number) splits.metricValue()).doubleValue();
    }

    void requireAlive() throws IOException {
        Thread known = thread.get();
        if (known != null && !known.isAlive()) {
            throw new IOException("The thread \"" + known.getName()
                    + "\" has died, most likely for lack of heap. Kafka's client has logged the error.");
        }
    }

    /** What is unanswered after the time-out fails. */
    void close(Duration timeout) {
        flusher.shutdownNow();
        client.close(timeout);
    }

    static final class EndlessSplitting extends RecordBatchTooLargeException {
        private static final long serialVersionUID = 1L;

        EndlessSplitting() {
            super("The broker keeps refusing a batch as too large.");
        }
    }
}
