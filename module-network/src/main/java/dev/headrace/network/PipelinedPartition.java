package dev.headrace.network;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.MemorySegment;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A partition whose consumers read while it is written.
 *
 * <p><b>Back pressure:</b> at most its share of the pool is being filled or waiting to be read; beyond that the
 * producer waits. Any share works, down to one buffer, but fewer than two per channel means small, slow buffers.
 */
public final class PipelinedPartition extends ResultPartition {
    private final List<BufferReceiver> consumers;
    private final LocalBufferPool pool;
    private final WaitTime waits;
    // That of the broadcast first. All are null unless the partition is paced.
    private final @Nullable Pace[] paces;

    /** Joins the pool, with a share of at most {@code maxBuffers}, until its writer finishes or closes. */
    public PipelinedPartition(NetworkBufferPool buffers, int maxBuffers, List<? extends BufferReceiver> consumers) {
        this(buffers, maxBuffers, consumers, new WaitTime());
    }

    /** The same, adding the producer's back pressure to {@code waits}. */
    public PipelinedPartition(
            NetworkBufferPool buffers, int maxBuffers, List<? extends BufferReceiver> consumers, WaitTime waits) {
        super(consumers.size());
        this.waits = waits;
        this.consumers = List.copyOf(consumers);
        pool = new LocalBufferPool(buffers, maxBuffers);
        paces = new Pace[consumers.size() + 1];
    }

    /**
     * The same, and the producer also waits while a channel has more in flight than its consumer reads in half a
     * second. So an event never queues for long, however slow the consumer is.
     */
    public static PipelinedPartition paced(
            NetworkBufferPool buffers, int maxBuffers, List<? extends BufferReceiver> consumers, WaitTime waits) {
        PipelinedPartition partition = new PipelinedPartition(buffers, maxBuffers, consumers, waits);
        for (int i = 0; i < partition.paces.length; i++) {
            partition.paces[i] = new Pace();
        }
        return partition;
    }

    @Override
    BufferBuilder requestBuilder(int subpartition) throws IOException {
        Pace pace = paces[subpartition - ALL];
        try {
            if (pace != null && !pace.hasRoom()) {
                awaitRoom(pace);
            }
            MemorySegment segment = pool.tryTake();
            return new BufferBuilder(segment != null ? segment : awaitSegment(), pool, pace);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ExchangeClosedException("The producer was interrupted while it waited for a buffer.");
        }
    }

    private void awaitRoom(Pace pace) throws IOException, InterruptedException {
        flush();
        waits.begin();
        try {
            pace.awaitRoom();
        } finally {
            waits.end();
        }
    }

    private MemorySegment awaitSegment() throws IOException, InterruptedException {
        int held = broadcast.holdsSegment() ? 1 : 0;
        for (SpanningRecordSerializer channel : channels) {
            held += channel.holdsSegment() ? 1 : 0;
        }
        flush();
        MemorySegment segment = take(held);
        if (segment != null) {
            return segment;
        }
        sealAll();
        return requireNonNull(take(0));
    }

    private @Nullable MemorySegment take(int held) throws IOException, InterruptedException {
        waits.begin();
        try {
            return pool.take(held);
        } finally {
            waits.end();
        }
    }

    @Override
    void deliver(int subpartition, Buffer buffer) throws IOException {
        if (subpartition != ALL) {
            consumers.get(subpartition).deliver(buffer);
            return;
        }
        try {
            for (BufferReceiver consumer : consumers) {
                consumer.deliver(buffer.retain());
            }
        } finally {
            buffer.release();
        }
    }

    @Override
    void flush() throws IOException {
        publishAll();
        for (BufferReceiver consumer : consumers) {
            consumer.announce();
        }
    }

    @Override
    void end() throws IOException {
        pool.close();
        for (BufferReceiver consumer : consumers) {
            consumer.end();
        }
    }

    @Override
    void close() {
        pool.close();
    }
}
