package dev.headrace.network;

import dev.headrace.memory.MemorySegment;
import dev.headrace.memory.MemorySegmentPool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds a partition's bytes, clustered by subpartition, until they go to disk as a region.
 *
 * <p>It is a bucket sort that moves nothing: each subpartition fills segments of its own, which are smaller the more
 * subpartitions there are. So a record costs what it costs in a pipelined partition, and needs no index entry.
 *
 * <p><b>Thread:</b> the producer's.
 */
final class ClusteringBuffer {
    private static final int SMALLEST_SEGMENT = 256;
    // With this many for each subpartition, those left part-filled at a spill waste about an eighth of the memory.
    private static final int SEGMENTS_PER_SUBPARTITION = 4;

    private final MemorySegmentPool segments;
    private final RegionWriter regions;
    private final List<List<Buffer>> buckets = new ArrayList<>();
    private final List<Buffer> shared = new ArrayList<>();
    private boolean bucketsFilled;

    ClusteringBuffer(long bytes, int subpartitions, RegionWriter regions) {
        long even = Long.highestOneBit(bytes / SEGMENTS_PER_SUBPARTITION / Math.max(1, subpartitions));
        int size = (int) Math.max(SMALLEST_SEGMENT, Math.min(MemorySegment.DEFAULT_SIZE, even));
        segments = new MemorySegmentPool((int) Math.max(1, Math.min(Integer.MAX_VALUE, bytes / size)), size);
        this.regions = regions;
        for (int i = 0; i < subpartitions; i++) {
            buckets.add(new ArrayList<>());
        }
    }

    /** A segment to fill, or null if the buffer is full. */
    @Nullable
    BufferBuilder tryRequest() {
        MemorySegment segment = segments.tryRequest();
        return segment == null ? null : new BufferBuilder(segment, MemorySegment::release);
    }

    /** A region is either broadcast or not, so a change from one to the other spills. */
    void add(int subpartition, Buffer buffer) throws IOException {
        boolean broadcast = subpartition == ResultPartition.ALL;
        if (broadcast ? bucketsFilled : !shared.isEmpty()) {
            spill();
        }
        (broadcast ? shared : buckets.get(subpartition)).add(buffer);
        bucketsFilled = !broadcast;
    }

    /** Writes what has been added as a region, and releases it. */
    void spill() throws IOException {
        if (bucketsFilled) {
            regions.write(buckets);
            buckets.forEach(ClusteringBuffer::empty);
            bucketsFilled = false;
        } else if (!shared.isEmpty()) {
            regions.writeBroadcast(shared);
            empty(shared);
        }
    }

    private static void empty(List<Buffer> bucket) {
        bucket.forEach(Buffer::release);
        bucket.clear();
    }
}
