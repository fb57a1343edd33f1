package dev.headrace.network;

import dev.headrace.memory.MemorySegment;
import dev.headrace.memory.MemorySegmentPool;
import java.io.IOException;
import java.util.List;

/**
 * One producer's output: a subpartition for each consumer, and the buffers that they share.
 *
 * <p><b>Back pressure:</b> at most {@code maxBuffers} segments are being filled or waiting to be read; beyond that the
 * producer waits. Any number works, down to one, but fewer than two per channel means small, slow buffers.
 */
public final class ResultPartition {
    private final LocalBufferPool pool;
    private final SpanningRecordSerializer[] channels;

    public ResultPartition(MemorySegmentPool segments, int maxBuffers, List<InputChannel> consumers) {
        pool = new LocalBufferPool(segments, maxBuffers);
        channels = new SpanningRecordSerializer[consumers.size()];
        for (int i = 0; i < channels.length; i++) {
            channels[i] = new SpanningRecordSerializer(this, new ResultSubpartition(consumers.get(i)));
        }
    }

    SpanningRecordSerializer[] channels() {
        return channels;
    }

    /** A new segment to fill, for a channel that has none. Waits while the pool is used up. */
    BufferBuilder requestBuilder() throws IOException {
        MemorySegment segment = pool.tryTake();
        try {
            return new BufferBuilder(segment != null ? segment : awaitSegment(), pool);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ExchangeClosedException("The producer was interrupted while it waited for a buffer.");
        }
    }

    private MemorySegment awaitSegment() throws IOException, InterruptedException {
        int held = 0;
        for (SpanningRecordSerializer channel : channels) {
            held += channel.holdsSegment() ? 1 : 0;
        }
        // A segment that this producer holds open never comes back, so it must not wait on those alone.
        boolean starved = held == pool.quota() || pool.isSharedPoolEmpty();
        for (SpanningRecordSerializer channel : channels) {
            if (starved) {
                channel.seal();
            }
            channel.flush();
        }
        return pool.take(starved ? 0 : held);
    }
}
