package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.RecoveryControl;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import dev.headrace.memory.MemoryManager;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What the operators of one subtask get from their host. This is all that they depend on, so that they are written
 * once, whether threads of this JVM run them or a cluster does.
 *
 * <p>The host calls the chain, and its mail, on one thread.
 */
public interface ChainContext {
    /** The address of the task itself, its source and the state back ends. No operator that waits runs that mail. */
    int TASK = -1;

    int subtaskIndex();

    int attempt();

    JobInfo jobInfo();

    /** The address is the id of an operator, or {@link #TASK}. */
    Mailbox mailbox(int address);

    /** The budget of this subtask's slot, which it shares with one subtask of each other chain. */
    MemoryManager memory();

    StateBackendFactory backends();

    /** The checkpoint that this run of the job started from, if any. */
    OptionalLong restoredCheckpoint();

    /** What the operator starts from in this subtask, or null to start afresh. Asked once. */
    @Nullable
    RestoredState restored(StreamNode operator) throws IOException;

    RecoveryControl recovery(StreamNode operator);

    /** This subtask's share of newly listed splits, if the chain's head is a source. It reads its restored ones too. */
    List<? extends Serializable> splits();

    WatermarkGroup watermarkGroup(String name);

    /** A counter, gauge, histogram or meter has been added to one of the operator's groups, on any thread. */
    void metricAdded(StreamNode operator, MetricGroup group, String name, Object metric);

    JobReport report();

    /** Makes sure that the failure ends the task, even if a function further up the chain catches it. Returns it. */
    OperatorFailure failing(OperatorFailure failure);
}
