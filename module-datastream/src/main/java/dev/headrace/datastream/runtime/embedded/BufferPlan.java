package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.memory.MemorySegment;
import dev.headrace.network.NetworkBufferPool;

/**
 * Sizes a job's buffers from its channels and the heap. When there are too many channels for the budget, segments
 * shrink first and then their number, and with it the partitions' shares, so a wide job slows down instead of failing.
 */
record BufferPlan(int segmentSize, int totalSegments, int partitions) {
    // Tiny segments cost less than having fewer of them than channels, which sends nearly every record on its own.
    private static final int SMALLEST_SEGMENT = 128;
    private static final long FOR_ALL_JOBS =
            Math.min(512L << 20, Runtime.getRuntime().maxMemory() / 4);
    private static final SharedBudget JOBS = new SharedBudget(FOR_ALL_JOBS, 64 << 10);
    // Beyond one being filled and one being read per channel: enough to keep both ends busy between wake-ups.
    private static final int SPARE_BUFFERS = 48;

    /** What a job would get now. */
    static BufferPlan of(ExecutionGraph graph) {
        return of(graph, JOBS.offer());
    }

    /** The same, and no other job is offered its {@link #bytes} until they are given back. */
    static synchronized BufferPlan take(ExecutionGraph graph) {
        BufferPlan plan = of(graph);
        JOBS.take(plan.bytes());
        return plan;
    }

    static void giveBack(long bytes) {
        JOBS.giveBack(bytes);
    }

    long bytes() {
        return partitions == 0 ? 0 : (long) segmentSize * totalSegments;
    }

    static BufferPlan of(ExecutionGraph graph, long budget) {
        int partitions = 0;
        long wanted = 0;
        for (ExecutionGraph.Subtask subtask : graph.subtasks()) {
            for (StreamEdge edge : subtask.vertex().outputs()) {
                partitions++;
                wanted += buffersFor(subtask.outputChannels(edge).size());
            }
        }
        int segmentSize = MemorySegment.DEFAULT_SIZE;
        while (segmentSize > SMALLEST_SEGMENT && wanted * segmentSize > budget) {
            segmentSize /= 2;
        }
        // One for each partition comes before the budget: with fewer, a task could wait for its own input's buffers.
        long total = Math.max(Math.max(1, partitions), Math.min(wanted, budget / segmentSize));
        return new BufferPlan(segmentSize, Math.toIntExact(total), partitions);
    }

    /** The buffers that a partition asks for. */
    static int buffersFor(int channels) {
        return 2 * channels + SPARE_BUFFERS;
    }

    NetworkBufferPool newPool() {
        NetworkBufferPool pool = new NetworkBufferPool(totalSegments, segmentSize);
        pool.expect(partitions);
        return pool;
    }
}
