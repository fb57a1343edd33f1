package dev.headrace.kafka.source;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.BadInputException;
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
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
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
    private final boolean topicsMayGo;
    private final TopicWatch topics;
    private final Silence silence;
    private final Consumer<byte[], byte[]> consumer;
    private final GroupOffsets offsets;
    private final Thread thread;
    private final Queue<Feed> arrivals = new ConcurrentLinkedQueue<>();
    private volatile boolean closing;
    private volatile @Nullable Throwable failure;

    private final Map<TopicPartition, Feed> feeds = new HashMap<>();
    private Set<TopicPartition> paused = Set.of();
    // The last poll's messages, until the topics are known to be the right ones.
    private @Nullable ConsumerRecords<byte[], byte[]> unconfirmed;
    private long positionsAskedAt = System.nanoTime();

    /** With {@code topicsMayGo}, the splits of a deleted topic end. {@code onError} must work when the heap is full. */
    Fetcher(
            Clients given,
            boolean bounded,
            boolean topicsMayGo,
            OutOfRange outOfRange,
            Thread.UncaughtExceptionHandler onError)
            throws IOException {
        this.topicsMayGo = topicsMayGo;
        this.outOfRange = outOfRange;
        clients = given.with("auto.offset.reset", "none")
                .withDefault("enable.auto.commit", false)
                .withDefault("allow.auto.create.topics", false)
                .withDefault("max.poll.records", 2000)
                // A partition that is opened or resumed waits until the broker has answered the fetch for the others.
                .withDefault("fetch.max.wait.ms", bounded ? 10 : FETCH_WAIT_MILLIS);
        silence = new Silence(clients, bounded);
        topics = new TopicWatch(clients, patienceMillis(clients));
        try {
            consumer = clients.consumer(topics::ask);
        } catch (IOException | RuntimeException | Error e) {
            topics.close();
            throw e;
        }
        offsets = new GroupOffsets(clients, consumer);
        thread = new Thread(this::run, Thread.currentThread().getName() + " Kafka fetcher");
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler(onError);
        thread.start();
    }

    static long patienceMillis(Clients clients) {
        return clients.getLong("default.api.timeout.ms", 60_000);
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
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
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
        } catch (IOException | InterruptedException | RuntimeException e) {
            // An error goes to the thread's handler instead, since telling the feeds takes heap.
            Throwable cause = e instanceof KafkaException ? clients.failure("read " + feeds.keySet(), "Read", e) : e;
            failure = cause;
            feeds.values().forEach(feed -> feed.fail(cause));
            arrivals.forEach(feed -> feed.fail(cause));
        } finally {
            release();
        }
    }

    @SuppressWarnings({"deprecation", "removal"}) // Its successor came with Kafka 4.1.
    private void release() {
        try (topics) {
            try {
                offsets.finish(CLOSING);
            } finally {
                consumer.close(CLOSING);
            }
        }
    }

    private void step() throws IOException, InterruptedException {
        offsets.send();
        if (unconfirmed == null) {
            updateAssignment();
            if (feeds.isEmpty()) {
                LockSupport.park(this);
                silence.end();
                return;
            }
        }
        silence.check(consumer, feeds.keySet());
        if (unconfirmed == null) {
            pauseFullFeeds();
            unconfirmed = poll();
        }
        if (topics.confirm(feeds.values())) {
            ConsumerRecords<byte[], byte[]> fetched = unconfirmed;
            unconfirmed = null;
            deliver(fetched);
            endDeleted();
        }
    }

    private ConsumerRecords<byte[], byte[]> poll() throws IOException, InterruptedException {
        topics.fetchBegins();
        try {
            return consumer.poll(POLL);
        } catch (OffsetOutOfRangeException e) {
            // The consumer throws again until it is told where to go on.
            if (topics.confirm(feeds.values())) {
                for (Map.Entry<TopicPartition, Long> wanted :
                        e.offsetOutOfRangePartitions().entrySet()) {
                    Feed feed = requireNonNull(feeds.get(wanted.getKey()));
                    long next = outOfRange.resolve(feed.split, wanted.getValue(), consumer);
                    consumer.seek(wanted.getKey(), next);
                    feed.add(List.of(), next);
                }
            }
            return ConsumerRecords.empty();
        }
    }

    private void deliver(ConsumerRecords<byte[], byte[]> fetched) {
        for (TopicPartition partition : fetched.partitions()) {
            List<ConsumerRecord<byte[], byte[]>> messages = fetched.records(partition);
            if (!messages.isEmpty()) {
                requireNonNull(feeds.get(partition))
                        .add(messages, messages.get(messages.size() - 1).offset() + 1);
                silence.end();
            }
        }
        // A partition without messages may have moved too, but there may be very many of those.
        boolean all = fetched.isEmpty() || System.nanoTime() - positionsAskedAt > FETCH_WAIT_MILLIS * 1_000_000L;
        for (TopicPartition partition : all ? feeds.keySet() : fetched.partitions()) {
            Feed feed = requireNonNull(feeds.get(partition));
            long position = positionOf(partition);
            if (position > feed.fetchedTo()) {
                feed.add(List.of(), position);
                silence.end();
            }
        }
        positionsAskedAt = all ? System.nanoTime() : positionsAskedAt;
    }

    private void endDeleted() throws BadInputException {
        for (String topic : topics.takeDeleted()) {
            if (!topicsMayGo) {
                throw new BadInputException("The topic " + topic + " has been deleted.");
            }
            Clients.warn("The topic " + topic
                    + " has been deleted, with any messages that were not read yet. The source goes on without it.");
            for (Feed feed : List.copyOf(feeds.values())) {
                if (feed.split.topic().equals(topic)) {
                    feeds.remove(feed.split.topicPartition());
                    feed.end();
                }
            }
            assign();
        }
    }

    /** It may lie past transaction markers and aborted messages. It is -1 while the consumer checks it with a new leader. */
    private long positionOf(TopicPartition partition) {
        try {
            return consumer.position(partition, POSITION);
        } catch (TimeoutException e) {
            return -1;
        }
    }

    private void updateAssignment() throws BadInputException {
        boolean changed = feeds.values().removeIf(Feed::isClosed);
        List<PartitionSplit> added = new ArrayList<>();
        for (Feed feed = arrivals.peek(); feed != null; feed = arrivals.peek()) {
            if (feed.split.offset() < feed.split.stop()) {
                if (feeds.putIfAbsent(feed.split.topicPartition(), feed) != null) {
                    throw SplitPlan.madeAnew(feed.split.topic());
                }
                added.add(feed.split);
            }
            arrivals.remove();
        }
        if (changed || !added.isEmpty()) {
            assign();
            added.forEach(split -> consumer.seek(split.topicPartition(), split.offset()));
        }
    }

    private void assign() {
        topics.follow(feeds.values());
        consumer.assign(feeds.keySet());
        paused = consumer.paused();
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
