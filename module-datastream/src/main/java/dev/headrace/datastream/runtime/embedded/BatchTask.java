package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.batch.BatchResources;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.core.TaskInput;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.monitor.TaskMeter;
import dev.headrace.datastream.runtime.task.BarrierListener;
import dev.headrace.datastream.runtime.task.BufferedHost;
import dev.headrace.datastream.runtime.task.ChainInput;
import dev.headrace.datastream.runtime.task.TaskMailbox;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.memory.sort.BinarySorter;
import dev.headrace.network.InputChannel;
import dev.headrace.network.InputGate;
import dev.headrace.network.ResultPartition;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Task} does otherwise in batch mode. It feeds the chain broadcast input first, then the rest, and
 * keyed input last, once that is sorted. What has to wait for its turn does so on disk, and holds up no producer.
 *
 * <p><b>Thread:</b> the task's, but for {@link #channel}.
 */
final class BatchTask {
    private final JobGraph graph;
    private final BatchResources resources;
    private final ExecutionGraph.Subtask subtask;
    private final BufferedHost host;
    // Both have every channel, so that an index means the same in each. The channels of the other are ended at once.
    private final InputGate broadcastGate;
    private final InputGate mainGate;
    private @Nullable ChainInput input;

    BatchTask(
            JobGraph graph,
            BatchResources resources,
            ExecutionGraph.Subtask subtask,
            BufferedHost host,
            TaskMailbox mailbox,
            InputGate mainGate) {
        this.graph = graph;
        this.resources = resources;
        this.subtask = subtask;
        this.host = host;
        this.mainGate = mainGate;
        broadcastGate = new InputGate(subtask.inputChannels().size(), mailbox::wakeUp);
        for (int index = 0; index < subtask.inputChannels().size(); index++) {
            (isBroadcast(index) ? mainGate : broadcastGate).channel(index).end();
        }
    }

    private boolean isBroadcast(int channel) {
        return subtask.inputChannels().get(channel).partitioning() == Partitioning.Kind.BROADCAST;
    }

    InputChannel channel(int index) {
        return (isBroadcast(index) ? broadcastGate : mainGate).channel(index);
    }

    boolean isBlocking(StreamEdge edge) {
        return resources.isBlocking(edge);
    }

    ResultPartition blockingPartition(TaskInfo producer, List<InputChannel> consumers) {
        try {
            return resources.newPartition(host.memory(), producer, consumers);
        } catch (IOException e) {
            throw OperatorFailure.of("Operator \"" + producer.getTaskName() + "\"", producer, e);
        }
    }

    TaskInput input(TaskInfo head, TaskMeter meter, BarrierListener barriers) throws IOException {
        BinarySorter sorter = graph.isSortedByKey(subtask.vertex()) ? resources.newSorter(host.memory(), head) : null;
        input = new ChainInput(host, subtask.inputChannels(), barriers, sorter);
        return new GateInput(input, meter, broadcastGate, mainGate);
    }

    void close() {
        broadcastGate.close();
        if (input != null) {
            input.close();
            input = null;
        }
    }
}
