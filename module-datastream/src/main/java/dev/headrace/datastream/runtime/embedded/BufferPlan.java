package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.graph.StreamEdge;
import dev.headrace.memory.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * Sizes a job's buffers from its channels and the heap. When there are too many channels for the budget, segments
 * shrink first and then the partitions' shares, so a wide job slows down instead of failing.
 */
record BufferPlan(int segmentSize, double share, int totalSegments) {
    private static final int SMALLEST_SEGMENT = 512;
    private static final long LARGEST_BUDGET = 256L << 20;
    // Beyond one being filled and one being read per channel: enough to keep both ends busy between wake-ups.
    private static final int SPARE_BUFFERS = 16;

    static BufferPlan of(ExecutionGraph graph) {
        return of(graph, Math.min(LARGEST_BUDGET, Runtime.getRuntime().maxMemory() / 8));
    }

    static BufferPlan of(ExecutionGraph graph, long budget) {
        List<Integer> partitionWidths = new ArrayList<>();
        long wanted = 0;
        for (ExecutionGraph.Subtask subtask : graph.subtasks()) {
            for (StreamEdge edge : subtask.vertex().outputs()) {
                int channels = subtask.outputChannels(edge).size();
                partitionWidths.add(channels);
                wanted += buffers(channels, 1);
            }
        }
        int segmentSize = MemorySegment.DEFAULT_SIZE;
        while (segmentSize > SMALLEST_SEGMENT && wanted * segmentSize > budget) {
            segmentSize /= 2;
        }
        double share = Math.min(1, (double) budget / Math.max(1, wanted * segmentSize));
        int total = 0;
        for (int channels : partitionWidths) {
            total += buffers(channels, share);
        }
        return new BufferPlan(segmentSize, share, Math.max(1, total));
    }

    /** The most buffers for a partition. They add up to the pool, so that no partition waits for another's. */
    int buffersFor(int channels) {
        return buffers(channels, share);
    }

    private static int buffers(int channels, double share) {
        return Math.max(1, (int) (share * (2 * channels + SPARE_BUFFERS)));
    }
}
