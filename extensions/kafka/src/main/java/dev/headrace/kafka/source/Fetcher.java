package dev.headrace.kafka.source;

import static java.util.Objects.requireNonNull;

import dev.headrace.kafka.client.Clients;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;

/**
 * One subtask's consumer, which fills a {@link Feed} for each partition.
 *
 * <p><b>Thread:</b> the subtask calls {@link #follow}, {@link #commit} and {@link #close}. All else, and every call on
 * the consumer but {@code wakeup}, is on the fetcher's own thread.
 */
final class Fetcher {
    private static final long QUEUED_BYTES = 32 << 20;
    private static final long QUEUED_BYTES_PER_PARTITION = 2 << 20;
    private static final int FETCH_WAIT_MILLIS = 100;
    private static final Duration POLL = Duration.ofMillis(500);
    private static final Duration POSITION = Duration.ofMillis(20);
    private static final Duration CLOSING = Duration.ofSeconds(2);

    private final Clients clients;
    private final OutOfRange outOfRange;
    private final boolean intercepted;
    private final Silence silence;
    private final Consumer<byte[], byte[]> consumer;
    private final GroupOffsets offsets;
    private final Thread thread;
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final Queue<Feed> arrivals = new ConcurrentLinkedQueue<>();
    private volatile boolean closing;
    private volatile @Nullable Throwable failure;

    private final Map<TopicPartition, Feed> feeds = new HashMap<>();
    private Set<TopicPartition> paused = Set.of();

    Fetcher(Clients given, boolean bounded, OutOfRange outOfRange) throws IOException {
        this.outOfRange = outOfRange;
        clients = given.with("auto.offset.reset", "none")
                .withDefault("enable.auto.commit", false)
                .withDefault("allow.auto.create.topics", false)
                .withDefault("max.poll.records", 2000)
                // A partition that is opened or resumed waits until the broker has answered the fetch for the others.
                .withDefault("fetch.max.wait.ms", bounded ? 10 : FETCH_WAIT_MILLIS);
        intercepted = clients.get("interceptor.classes") != null;
        silence = new Silence(clients, bounded);
        consumer = clients.consumer();
        offsets = new GroupOffsets(clients, consumer);
        thread = new Thread(this::run, Thread.currentThread().getName() + " Kafka fetcher");
        thread.setDaemon(true);
        thread.start();
    }

    Feed follow(PartitionSplit split) {
        Feed feed = new Feed(split, this::wake);
        arrivals.add(feed);
        Throwable failed = failure;
        if (failed != null) {
            feed.fail(failed);
        }
        wake();
        return feed;
    }

    void commit(List<PartitionSplit> positions) {
        offsets.offer(positions);
        wake();
    }

    /** Waits for the thread to end, even if interrupted. */
    void close() {
        closing = true;
        wake();
        stopped.join();
    }

    private void wake() {
        consumer.wakeup();
        LockSupport.unpark(thread);
    }

    private void run() {
        try {
            while (!closing) {
                try {
                    step();
                } catch (WakeupException expected) {
                    // The next step sees what has changed.
                }
            }
        } catch (Throwable thrown) {
            Throwable cause =
                    thrown instanceof KafkaException ? clients.failure("read " + feeds.keySet(), thrown) : thrown;
            failure = cause;
            feeds.values().forEach(feed -> feed.fail(cause));
            arrivals.forEach(feed -> feed.fail(cause));
        } finally {
            try {
                offsets.finish(CLOSING);
                consumer.close(CloseOptions.timeout(CLOSING));
            } finally {
                stopped.complete(null);
            }
        }
    }

    private void step() throws IOException {
        updateAssignment();
        offsets.send();
        if (feeds.isEmpty()) {
            LockSupport.park(this);
            silence.end();
            return;
        }
        silence.check(consumer, feeds.keySet());
        pauseFullFeeds();
        try {
            deliver(consumer.poll(POLL));
        } catch (OffsetOutOfRangeException e) {
            for (Map.Entry<TopicPartition, Long> wanted :
                    e.offsetOutOfRangePartitions().entrySet()) {
                Feed feed = requireNonNull(feeds.get(wanted.getKey()));
                long next = outOfRange.resolve(feed.split, wanted.getValue(), consumer);
                consumer.seek(wanted.getKey(), next);
                feed.add(List.of(), next);
            }
        }
    }

    private void deliver(ConsumerRecords<byte[], byte[]> fetched) {
        if (intercepted) {
            deliverByPosition(fetched);
            return;
        }
        fetched.nextOffsets().forEach((partition, next) -> {
            requireNonNull(feeds.get(partition)).add(fetched.records(partition), next.offset());
            silence.end();
        });
    }

    /** An interceptor that rebuilds the records may leave out their next offsets. */
    private void deliverByPosition(ConsumerRecords<byte[], byte[]> fetched) {
        for (TopicPartition partition : fetched.partitions()) {
            List<ConsumerRecord<byte[], byte[]>> messages = fetched.records(partition);
            if (!messages.isEmpty()) {
                requireNonNull(feeds.get(partition))
                        .add(messages, messages.get(messages.size() - 1).offset() + 1);
                silence.end();
            }
        }
        feeds.forEach((partition, feed) -> {
            long position = positionOf(partition);
            if (position > feed.fetchedTo()) {
                feed.add(List.of(), position);
                silence.end();
            }
        });
    }

    /** It may lie past transaction markers and aborted messages. It is -1 while the consumer checks it with a new leader. */
    private long positionOf(TopicPartition partition) {
        try {
            return consumer.position(partition, POSITION);
        } catch (TimeoutException e) {
            return -1;
        }
    }

    private void updateAssignment() {
        boolean changed = feeds.values().removeIf(Feed::isClosed);
        List<PartitionSplit> added = new ArrayList<>();
        for (Feed feed = arrivals.poll(); feed != null; feed = arrivals.poll()) {
            if (feed.split.offset() < feed.split.stop()) {
                feeds.put(feed.split.topicPartition(), feed);
                added.add(feed.split);
            }
        }
        if (changed || !added.isEmpty()) {
            consumer.assign(feeds.keySet());
            added.forEach(split -> consumer.seek(split.topicPartition(), split.offset()));
            paused = consumer.paused();
        }
    }

    private void pauseFullFeeds() {
        Set<TopicPartition> full = fullFeeds();
        // Pausing lets a fetch for quiet partitions hold up the busy ones, so a job that keeps reading is waited for.
        long deadline = System.nanoTime() + FETCH_WAIT_MILLIS * 1_000_000L;
        while (paused.isEmpty() && !full.isEmpty() && !closing && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(this, deadline - System.nanoTime());
            full = fullFeeds();
        }
        if (!full.equals(paused)) {
            consumer.resume(paused);
            consumer.pause(full);
            paused = full;
        }
    }

    private Set<TopicPartition> fullFeeds() {
        long limit = Math.min(QUEUED_BYTES_PER_PARTITION, QUEUED_BYTES / feeds.size());
        Set<TopicPartition> full = new HashSet<>();
        feeds.forEach((partition, feed) -> {
            if (feed.isFull(limit)) {
                full.add(partition);
            }
        });
        return full;
    }
}
