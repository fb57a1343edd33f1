package dev.headrace.network;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.MemorySegment;
import dev.headrace.memory.MemorySegmentPool;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A fixed number of segments, shared by the {@link PipelinedPartition}s that are alive. Each has a share, which follows
 * as they come and go: all that it asked for while that fits, and otherwise one segment and a part of the rest in
 * proportion to what it asked for. One that holds more than its new share gives the excess up as it is read.
 *
 * <p>A partition that holds no segment is always owed one, so it never waits for another partition's consumer. Only with
 * more partitions than segments do they take turns.
 *
 * <p><b>Thread:</b> any.
 */
public final class NetworkBufferPool implements AutoCloseable {
    // One lock for the shares and all local pools: it is taken twice per segment, never per record.
    final ReentrantLock lock = new ReentrantLock();

    /** Signalled whenever a local pool that is short of its share may be able to take a segment. */
    final Condition freed = lock.newCondition();

    private final MemorySegmentPool segments;
    private final Set<LocalBufferPool> members = new HashSet<>();
    private int expected;
    private long wantedBeyondFirst;
    private int free;
    private int owed;
    private boolean closed;

    /** A pool of segments of {@link MemorySegment#DEFAULT_SIZE}. */
    public NetworkBufferPool(int capacity) {
        this(capacity, MemorySegment.DEFAULT_SIZE);
    }

    /** Memory is allocated on first need. */
    public NetworkBufferPool(int capacity, int segmentSize) {
        segments = new MemorySegmentPool(capacity, segmentSize);
        free = capacity;
    }

    /**
     * Keeps a segment back for each of the next {@code partitions} partitions. Without it, a producer that starts first
     * may fill the whole pool for a consumer that cannot read on until it has a segment for its own output.
     */
    public void expect(int partitions) {
        if (partitions < 0) {
            throw new IllegalArgumentException("A pool cannot expect " + partitions + " partitions.");
        }
        lock.lock();
        try {
            expected += partitions;
            owed += partitions;
            sharesChanged();
        } finally {
            lock.unlock();
        }
    }

    public int capacity() {
        return segments.capacity();
    }

    public int segmentSize() {
        return segments.segmentSize();
    }

    /** The number of segments that are being filled or waiting to be read. */
    public int segmentsInUse() {
        return segments.lent();
    }

    /** Drops the free memory and fails waiting producers. Buffers in flight stay readable until released. */
    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            segments.close();
            sharesChanged();
        } finally {
            lock.unlock();
        }
    }

    // The rest is for local pools, which hold the lock.

    void join(LocalBufferPool member) {
        members.add(member);
        wantedBeyondFirst += member.wanted - 1;
        if (expected > 0) {
            expected--;
        } else {
            owed++;
        }
        sharesChanged();
    }

    void leave(LocalBufferPool member, boolean holdsNone) {
        members.remove(member);
        wantedBeyondFirst -= member.wanted - 1;
        owed -= holdsNone ? 1 : 0;
        sharesChanged();
    }

    private void sharesChanged() {
        freed.signalAll();
        for (LocalBufferPool member : members) {
            member.returned.signal();
        }
    }

    int shareOf(int wanted) {
        long floating = Math.max(0, capacity() - members.size() - expected);
        return wantedBeyondFirst <= floating ? wanted : 1 + (int) ((wanted - 1) * floating / wantedBeyondFirst);
    }

    boolean canLend(boolean holdsNone) throws ExchangeClosedException {
        if (closed) {
            throw new ExchangeClosedException("The buffer pool of this exchange has closed.");
        }
        return free > (holdsNone ? 0 : owed);
    }

    MemorySegment lend(boolean holdsNone) {
        MemorySegment segment = requireNonNull(segments.tryRequest());
        free--;
        owed -= holdsNone ? 1 : 0;
        return segment;
    }

    void takeBack(MemorySegment segment, boolean owedAgain) {
        segment.release();
        free++;
        owed += owedAgain ? 1 : 0;
        freed.signalAll();
    }
}
