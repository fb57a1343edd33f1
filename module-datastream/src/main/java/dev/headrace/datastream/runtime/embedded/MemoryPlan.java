package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.spi.graph.JobGraph;

/**
 * What a job would be given if it started now.
 *
 * @param managedBytes a limit, which sorters, caches and RocksDB draw on as they need it
 */
public record MemoryPlan(int threads, int buffers, int bufferBytes, long managedBytes) {
    public static MemoryPlan of(JobGraph graph) {
        ExecutionGraph execution = new ExecutionGraph(graph);
        BufferPlan buffers = BufferPlan.of(execution);
        return new MemoryPlan(
                execution.subtasks().size(),
                buffers.partitions() == 0 ? 0 : buffers.totalSegments(),
                buffers.segmentSize(),
                JobMemory.budget(graph.streams().config().getManagedMemory()));
    }
}
