package dev.headrace.memory;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Lends at most {@code capacity} heap segments of one size. Memory is allocated on first need and then reused.
 *
 * <p><b>Thread:</b> any thread may request and release.
 */
public final class MemorySegmentPool implements AutoCloseable {
    private final int segmentSize;
    private final int capacity;
    // Last in, first out: the segment released last is the likeliest to be in a CPU cache.
    private final Deque<ByteBuffer> free = new ArrayDeque<>();
    private final MemorySegment.Lender lender = new Returns();
    private int lent;
    private boolean closed;

    /** A pool of segments of {@link MemorySegment#DEFAULT_SIZE}. */
    public MemorySegmentPool(int capacity) {
        this(capacity, MemorySegment.DEFAULT_SIZE);
    }

    public MemorySegmentPool(int capacity, int segmentSize) {
        if (capacity < 1 || segmentSize < 1) {
            throw new IllegalArgumentException(
                    "A pool needs at least one segment of at least one byte, not %d of %d bytes."
                            .formatted(capacity, segmentSize));
        }
        this.capacity = capacity;
        this.segmentSize = segmentSize;
    }

    public int segmentSize() {
        return segmentSize;
    }

    public int capacity() {
        return capacity;
    }

    /** The number of segments that have not come back yet. */
    public synchronized int lent() {
        return lent;
    }

    /** A segment, or null if all are on loan. */
    public synchronized @Nullable MemorySegment tryRequest() {
        return lent < capacity || closed ? lend() : null;
    }

    /** A segment, as soon as one is free. Throws {@link IllegalStateException} if the pool closes first. */
    public synchronized MemorySegment request() throws InterruptedException {
        while (lent == capacity && !closed) {
            wait();
        }
        return lend();
    }

    private MemorySegment lend() {
        if (closed) {
            throw new IllegalStateException("The memory segment pool is closed.");
        }
        ByteBuffer bytes = free.isEmpty() ? ByteBuffer.allocate(segmentSize) : free.pop();
        lent++;
        return new MemorySegment(lender, bytes);
    }

    private final class Returns implements MemorySegment.Lender {
        @Override
        public void takeBack(MemorySegment segment, ByteBuffer bytes) {
            recycle(bytes);
        }
    }

    private synchronized void recycle(ByteBuffer bytes) {
        lent--;
        if (!closed) {
            free.push(bytes);
            notifyAll();
        }
    }

    /** Drops the free memory and fails waiting requests. Segments on loan stay usable until released. */
    @Override
    public synchronized void close() {
        closed = true;
        free.clear();
        notifyAll();
    }
}
