package dev.headrace.datastream.connector;

import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A bounded queue from any threads to one subtask, which takes all that is there at once.
 *
 * <p><b>Ownership:</b> a record is copied as it is put, so the producer may go on using its object.
 */
final class Handoff<T> {
    static final int DEFAULT_CAPACITY = 1024;
    static final long FOR_EVER = Long.MAX_VALUE;
    // Text often comes from outside, where its length is not the application's choice.
    private static final long MOST_CHARACTERS = 4 << 20;

    private final TypeInformation<T> type;
    private final int capacity;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition room = lock.newCondition();

    // Guarded by the lock.
    private @Nullable TypeSerializer<T> serializer;
    private List<T> records = new ArrayList<>();
    private @Nullable CompletableFuture<?> awaited;
    private long characters;
    private boolean ended;
    private @Nullable Throwable failure;

    Handoff(TypeInformation<T> type, int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("The capacity must be at least 1, not " + capacity + ".");
        }
        this.capacity = capacity;
        this.type = type;
    }

    /** From now on, copies are made as the job's settings ask. */
    void joinJob(SourceReaderContext context) {
        lock.lock();
        try {
            serializer = context.createSerializer(type);
        } finally {
            lock.unlock();
        }
    }

    /** Answers false if there was no room in time, and throws once the queue has ended. */
    boolean put(T record, long timeoutNanos) throws InterruptedException {
        CompletableFuture<?> reader;
        lock.lock();
        try {
            for (long left = timeoutNanos; !ended && isFull(); left = room.awaitNanos(left)) {
                if (left <= 0) {
                    return false;
                }
            }
            if (ended) {
                throw new IllegalStateException(
                        "The source takes no more records: " + (failure == null ? "it has been closed." : failure),
                        failure);
            }
            records.add(copy(record));
            characters += record instanceof String text ? text.length() : 0;
            reader = awaited;
            awaited = null;
        } finally {
            lock.unlock();
        }
        wake(reader);
        return true;
    }

    private T copy(T record) {
        if (serializer == null) {
            serializer = type.createSerializer();
        }
        return serializer.copy(record);
    }

    private boolean isFull() {
        return records.size() >= capacity || characters >= MOST_CHARACTERS;
    }

    /** Takes no more records. The reader gets those that are here, and then the failure, if any. The first call counts. */
    void end(@Nullable Throwable reason) {
        CompletableFuture<?> reader;
        lock.lock();
        try {
            if (!ended) {
                ended = true;
                failure = reason;
            }
            reader = awaited;
            awaited = null;
            room.signalAll();
        } finally {
            lock.unlock();
        }
        wake(reader);
    }

    private static void wake(@Nullable CompletableFuture<?> reader) {
        if (reader != null) {
            reader.complete(null);
        }
    }

    /** All the records that are here, in exchange for an empty list. */
    List<T> swap(List<T> empty) {
        lock.lock();
        try {
            List<T> taken = records;
            records = empty;
            characters = 0;
            room.signalAll();
            return taken;
        } finally {
            lock.unlock();
        }
    }

    /** As {@link SplitReader#whenAvailable}. */
    @Nullable
    CompletableFuture<?> whenAvailable() {
        lock.lock();
        try {
            if (!records.isEmpty()) {
                return CompletableFuture.completedFuture(null);
            }
            if (ended) {
                return failure == null ? null : CompletableFuture.failedFuture(failure);
            }
            awaited = new CompletableFuture<>();
            return awaited;
        } finally {
            lock.unlock();
        }
    }
}
