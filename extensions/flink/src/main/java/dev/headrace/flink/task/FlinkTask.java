package dev.headrace.flink.task;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.CoreOptions;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.flink.exchange.ChunkSender;
import dev.headrace.memory.MemoryManager;
import java.util.List;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.io.network.partition.consumer.IndexedInputGate;
import org.apache.flink.runtime.memory.OpaqueMemoryResource;
import org.apache.flink.streaming.api.graph.NonChainedOutput;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.runtime.tasks.StreamTask;

/** What a subtask has to ask Flink, since Flink may run it at another parallelism than was planned. */
record FlinkTask(StreamTask<?, ?> task) {
    private static final long LEAST_MEMORY = 16L << 20;

    Environment environment() {
        return task.getEnvironment();
    }

    TaskInfo info() {
        return environment().getTaskInfo();
    }

    JobInfo jobInfo(String name) {
        JobID id = JobID.fromHexString(environment().getJobID().toHexString());
        return new JobInfo() {
            @Override
            public JobID getJobId() {
                return id;
            }

            @Override
            public String getJobName() {
                return name;
            }
        };
    }

    /** The job's settings, with this TaskManager's temporary directories unless it has its own. */
    ExecutionConfig localize(ExecutionConfig config) {
        ExecutionConfig local = config.copy();
        if (config.getSettings().getOptional(CoreOptions.TMP_DIRS).isEmpty()) {
            String directories =
                    String.join(",", environment().getTaskManagerInfo().getTmpDirectories());
            local.configure(new Configuration().set(CoreOptions.TMP_DIRS, directories));
        }
        return local;
    }

    int consumersOf(StreamEdge edge) {
        List<NonChainedOutput> outputs = config().getVertexNonChainedOutputs(task.getUserCodeClassLoader());
        for (int i = 0; i < outputs.size(); i++) {
            if (ChunkSender.tagOf(edge.id()).equals(outputs.get(i).getOutputTag())) {
                return environment().getWriter(i).getNumberOfSubpartitions();
            }
        }
        throw new IllegalStateException("Flink has no exchange from " + edge + ".");
    }

    /** For each input of the operator. */
    int[] producers() {
        var edges = config().getInPhysicalEdges(task.getUserCodeClassLoader());
        int[] counts = new int[edges.size()];
        for (int gate = 0; gate < counts.length; gate++) {
            counts[edges.get(gate).getTypeNumber() - 1] =
                    environment().getInputGate(gate).getNumberOfInputChannels();
        }
        return counts;
    }

    boolean hasInput() {
        for (IndexedInputGate gate : environment().getAllInputGates()) {
            if (gate.isAvailable()) {
                return true;
            }
        }
        return false;
    }

    /**
     * The budget that the chains in this slot share. A stream spends it outside the heap, on RocksDB, so it is the
     * slot's managed memory. A batch sorts on the heap, so it is the slot's part of a quarter of that.
     */
    OpaqueMemoryResource<MemoryManager> leaseMemory(boolean batch) throws Exception {
        var managed = environment().getMemoryManager();
        int slots = environment().getTaskManagerInfo().getConfiguration().get(TaskManagerOptions.NUM_TASK_SLOTS);
        long bytes = batch ? Runtime.getRuntime().maxMemory() / 4 / slots : managed.getMemorySize();
        return managed.getExternalSharedMemoryResource(
                "headrace",
                size -> MemoryManager.onHeap(size, MemoryManager.DEFAULT_PAGE_SIZE),
                Math.max(LEAST_MEMORY, bytes));
    }

    private StreamConfig config() {
        return task.getConfiguration();
    }
}
