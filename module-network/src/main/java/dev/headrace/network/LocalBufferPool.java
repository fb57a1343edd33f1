package dev.headrace.network;

import dev.headrace.memory.MemorySegment;
import dev.headrace.memory.MemorySegmentPool;
import org.jspecify.annotations.Nullable;

/**
 * One producer's share of a {@link MemorySegmentPool}. Waiting for it is the back pressure.
 *
 * <p><b>Thread:</b> only the producer takes; any thread gives back.
 */
final class LocalBufferPool {
    private final MemorySegmentPool segments;
    private final int quota;
    private int taken;
    private int wakeAt = -1;

    LocalBufferPool(MemorySegmentPool segments, int quota) {
        if (quota < 1 || quota > segments.capacity()) {
            throw new IllegalArgumentException("A partition needs 1 to %d buffers, the capacity of its pool, not %d."
                    .formatted(segments.capacity(), quota));
        }
        this.segments = segments;
        this.quota = quota;
    }

    int quota() {
        return quota;
    }

    /** A segment, or null if the share, or the pool behind it, is used up. */
    synchronized @Nullable MemorySegment tryTake() {
        MemorySegment segment = taken < quota ? segments.tryRequest() : null;
        if (segment != null) {
            taken++;
        }
        return segment;
    }

    /** Waits for a segment, while the producer itself keeps {@code held} of them open. */
    MemorySegment take(int held) throws InterruptedException {
        synchronized (this) {
            // Waking for every single buffer would cost a context switch for each; half of those in flight is a batch.
            wakeAt = held + (quota - held) / 2;
            while (taken > wakeAt) {
                wait();
            }
            wakeAt = -1;
        }
        MemorySegment segment = segments.request();
        synchronized (this) {
            taken++;
        }
        return segment;
    }

    synchronized boolean isSharedPoolEmpty() {
        return taken < quota;
    }

    void giveBack(MemorySegment segment) {
        segment.release();
        synchronized (this) {
            if (--taken == wakeAt) {
                notifyAll();
            }
        }
    }
}
