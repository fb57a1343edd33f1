package dev.headrace.network;

import dev.headrace.memory.MemorySegment;
import dev.headrace.memory.jit.OutOfLine;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One producer's share of a {@link NetworkBufferPool}. Waiting for it is the back pressure.
 *
 * <p><b>Thread:</b> only the producer takes and closes; any thread gives back, by {@link #accept}.
 */
final class LocalBufferPool implements Consumer<MemorySegment> {
    final int wanted;

    /** Signalled when enough segments have come back, or the share has changed. */
    final Condition returned;

    private final NetworkBufferPool shared;
    private final ReentrantLock lock;
    private int taken;
    private int wakeAt = -1;
    private boolean closed;

    LocalBufferPool(NetworkBufferPool shared, int maxBuffers) {
        if (maxBuffers < 1) {
            throw new IllegalArgumentException("A partition needs at least one buffer, not " + maxBuffers + ".");
        }
        this.shared = shared;
        wanted = Math.min(maxBuffers, shared.capacity());
        lock = shared.lock;
        returned = lock.newCondition();
        lock.lock();
        try {
            shared.join(this);
        } finally {
            lock.unlock();
        }
    }

    /** A segment, or null if the share, or the pool behind it, is used up. */
    @Nullable
    @OutOfLine
    MemorySegment tryTake() throws ExchangeClosedException {
        lock.lock();
        try {
            if (closed) {
                throw new ExchangeClosedException("This partition has finished or closed; it takes no more records.");
            }
            return shared.canLend(taken == 0) && taken < shared.shareOf(wanted) ? lend() : null;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Waits for a segment, while the producer itself keeps {@code held} of them open. Those never come back by
     * themselves, so the answer is null once the wait might depend on them.
     */
    @Nullable
    @OutOfLine
    MemorySegment take(int held) throws InterruptedException, ExchangeClosedException {
        lock.lockInterruptibly();
        try {
            while (true) {
                boolean available = shared.canLend(taken == 0);
                int share = shared.shareOf(wanted);
                if (held >= share) {
                    return null;
                }
                // Waking for every single buffer would cost a context switch for each; half of those in flight is a
                // batch.
                wakeAt = held + (share - held) / 2;
                if (taken > wakeAt) {
                    returned.await();
                } else if (available) {
                    return lend();
                } else if (held > 0) {
                    return null;
                } else {
                    shared.freed.await();
                }
            }
        } finally {
            wakeAt = -1;
            lock.unlock();
        }
    }

    private MemorySegment lend() {
        MemorySegment segment = shared.lend(taken == 0);
        taken++;
        return segment;
    }

    @Override
    @OutOfLine
    public void accept(MemorySegment segment) {
        lock.lock();
        try {
            taken--;
            shared.takeBack(segment, taken == 0 && !closed);
            if (taken == wakeAt) {
                returned.signal();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Gives the share to the others. Segments in flight return as they are read. */
    void close() {
        lock.lock();
        try {
            if (!closed) {
                closed = true;
                shared.leave(this, taken == 0);
            }
        } finally {
            lock.unlock();
        }
    }
}
