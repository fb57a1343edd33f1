package dev.headrace.datastream.runtime.batch;

import dev.headrace.datastream.config.BatchShuffleMode;
import dev.headrace.datastream.config.CoreOptions;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.TempFiles;
import dev.headrace.memory.sort.BinarySorter;
import dev.headrace.network.BlockCodec;
import dev.headrace.network.InputChannel;
import dev.headrace.network.ResultPartition;
import dev.headrace.network.SortMergePartition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The disk of a batch job, and how it uses a slot's memory. A slot runs one subtask of each chain, and these may overlap,
 * so each sorter and each blocking exchange has a fixed share.
 *
 * <p><b>Thread:</b> any. <b>Ownership:</b> closing deletes every file that is left.
 */
public final class BatchResources implements AutoCloseable {
    // More makes a blocking partition no faster.
    private static final long SORT_BUFFER = 1 << 20;
    private static final long SORT_BUFFER_PER_CONSUMER = 128 * 1024;

    private final JobGraph graph;
    private final List<TempFiles> directories = new ArrayList<>();
    private final @Nullable BlockCodec codec;
    private final int sorters;
    private final int exchanges;

    public BatchResources(JobGraph graph) {
        this.graph = graph;
        ExecutionConfig config = graph.streams().config();
        for (String directory : config.getTempDirectories()) {
            directories.add(new TempFiles(Path.of(directory), CoreOptions.TMP_DIRS.key()));
        }
        String compression = config.getShuffleCompression();
        codec = compression.equalsIgnoreCase("NONE") ? null : BlockCodec.named(compression);
        int sorting = 0;
        int leaving = 0;
        for (JobVertex vertex : graph.vertices()) {
            sorting += graph.isSortedByKey(vertex) ? 1 : 0;
            for (StreamEdge edge : vertex.outputs()) {
                leaving += isBlocking(edge) ? 1 : 0;
            }
        }
        sorters = sorting;
        exchanges = leaving;
    }

    /**
     * Whether the edge goes through the disk. A sorter holds back its consumer anyway, and is always ready for more,
     * unless a broadcast is being read first: one that may be waiting for the same producer.
     */
    public boolean isBlocking(StreamEdge edge) {
        StreamGraph streams = graph.streams();
        return !edge.isKeyed()
                || streams.config().getBatchShuffleMode() == BatchShuffleMode.ALL_EXCHANGES_BLOCKING
                || streams.inputsOf(edge.consumer()).stream()
                        .anyMatch(input -> input.partitioning() == Partitioning.Kind.BROADCAST);
    }

    /** The number of sorters and blocking exchanges that share a slot. */
    public int usersOfSlot() {
        return sorters + exchanges;
    }

    public BinarySorter newSorter(MemoryManager slot, TaskInfo task) throws IOException {
        long budget = (slot.budget() - exchanges * shareOfExchange(slot)) / sorters;
        return new BinarySorter(slot, "The sorter of \"" + task.getTaskName() + "\"", budget, filesOf(task));
    }

    public ResultPartition newPartition(MemoryManager slot, TaskInfo task, List<InputChannel> consumers)
            throws IOException {
        long wanted = Math.max(SORT_BUFFER, SORT_BUFFER_PER_CONSUMER * consumers.size());
        return new SortMergePartition(slot, Math.min(wanted, shareOfExchange(slot)), filesOf(task), codec, consumers);
    }

    /** The exchanges get an eighth together, unless nothing is sorted. */
    private long shareOfExchange(MemoryManager slot) {
        return slot.budget() / (sorters == 0 ? 1 : 8) / Math.max(1, exchanges);
    }

    private TempFiles filesOf(TaskInfo task) {
        return directories.get(task.getIndexOfThisSubtask() % directories.size());
    }

    @Override
    public void close() {
        directories.forEach(TempFiles::close);
    }
}
