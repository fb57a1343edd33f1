package dev.headrace.network;

import dev.headrace.memory.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A pooled segment that a producer is filling. What has been written goes to the consumer in {@link Buffer} slices, so
 * a flush does not cost a segment.
 *
 * <p><b>Ownership:</b> the producer and each slice hold one reference. The last to let go returns the segment.
 */
final class BufferBuilder {
    private final MemorySegment segment;
    private final LocalBufferPool pool;
    private final AtomicInteger references = new AtomicInteger(1);
    private int sliced;

    BufferBuilder(MemorySegment segment, LocalBufferPool pool) {
        this.segment = segment;
        this.pool = pool;
    }

    byte[] array() {
        return segment.getArray();
    }

    /** The bytes from the previous slice up to {@code end}, or null if there are none. Producer's thread only. */
    @Nullable
    Buffer sliceTo(int end) {
        if (end == sliced) {
            return null;
        }
        references.incrementAndGet();
        Buffer slice = new Buffer(this, sliced, end);
        sliced = end;
        return slice;
    }

    void release() {
        if (references.decrementAndGet() == 0) {
            pool.giveBack(segment);
        }
    }
}
