package dev.headrace.kafka.source;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The fetched messages of one partition, on their way from the fetcher's thread to the subtask's. */
final class Feed {
    private static final int BYTES_PER_MESSAGE_OBJECT = 200;

    /** @param nextOffset also counts what the consumer hid: transaction markers and aborted messages */
    record Batch(List<ConsumerRecord<byte[], byte[]>> messages, long nextOffset, long bytes) {}

    final PartitionSplit split;
    private final Runnable wakeFetcher;
    private final Queue<Batch> batches = new ArrayDeque<>();
    private long fetchedTo;
    private long queuedBytes;
    private long wakeBelowBytes;
    private boolean closed;
    private boolean deleted;
    private @Nullable CompletableFuture<?> awaited;
    private @Nullable Throwable failure;

    Feed(PartitionSplit split, Runnable wakeFetcher) {
        this.split = split;
        this.wakeFetcher = wakeFetcher;
        fetchedTo = split.offset();
    }

    void add(List<ConsumerRecord<byte[], byte[]>> messages, long nextOffset) {
        long bytes = 0;
        for (ConsumerRecord<byte[], byte[]> message : messages) {
            bytes += BYTES_PER_MESSAGE_OBJECT + message.serializedKeySize() + message.serializedValueSize();
            for (var header : message.headers().toArray()) {
                bytes += header.value() == null ? 0 : header.value().length;
            }
        }
        synchronized (this) {
            batches.add(new Batch(messages, nextOffset, bytes));
            queuedBytes += bytes;
            fetchedTo = nextOffset;
        }
        CompletableFuture<?> signal = takeSignal();
        if (signal != null) {
            signal.complete(null);
        }
    }

    /** The reader gets the failure after the messages that came before it. */
    void fail(Throwable cause) {
        synchronized (this) {
            failure = cause;
        }
        CompletableFuture<?> signal = takeSignal();
        if (signal != null) {
            signal.completeExceptionally(cause);
        }
    }

    /** The topic is gone, so the reader ends after the messages that are here. */
    void end() {
        synchronized (this) {
            deleted = true;
        }
        add(List.of(), fetchedTo());
    }

    synchronized boolean isDeleted() {
        return deleted;
    }

    private synchronized @Nullable CompletableFuture<?> takeSignal() {
        CompletableFuture<?> signal = awaited;
        awaited = null;
        return signal;
    }

    /** If it answers true, the fetcher is woken once there is room again. */
    synchronized boolean isFull(long limitBytes) {
        wakeBelowBytes = queuedBytes >= limitBytes ? limitBytes : 0;
        return wakeBelowBytes > 0;
    }

    synchronized long fetchedTo() {
        return fetchedTo;
    }

    synchronized boolean isClosed() {
        return closed;
    }

    synchronized @Nullable Batch poll() {
        Batch batch = batches.poll();
        if (batch != null) {
            queuedBytes -= batch.bytes();
            if (queuedBytes < wakeBelowBytes) {
                wakeBelowBytes = 0;
                wakeFetcher.run();
            }
        }
        return batch;
    }

    /** Null if no more will come. */
    synchronized @Nullable CompletableFuture<?> whenAvailable() {
        if (!batches.isEmpty()) {
            return CompletableFuture.completedFuture(null);
        }
        if (failure != null) {
            return CompletableFuture.failedFuture(failure);
        }
        awaited = deleted ? null : new CompletableFuture<>();
        return awaited;
    }

    synchronized void close() {
        closed = true;
        batches.clear();
        wakeFetcher.run();
    }
}
