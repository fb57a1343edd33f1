package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Output;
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
 * What runs one subtask of a chain. This is all that operators depend on, so that they are written once, whether
 * threads of this JVM run them or a cluster does.
 *
 * <p>The host calls the chain, and its mail, on one thread.
 */
public interface Host {
    int subtaskIndex();

    int attempt();

    JobInfo jobInfo();

    Mailbox mailbox(StreamNode operator);

    /** The way out for an edge that leaves the chain. It must be done with each record when the call returns. */
    Output<Object> exchange(StreamEdge edge, Specializer specializer);

    /** The budget of this subtask's slot, which it shares with one subtask of each other chain. */
    MemoryManager memory();

    /** {@code restored} is the back end's share of {@link #restored}. */
    StateBackend stateBackend(StreamNode operator, Specializer specializer, @Nullable RestoredState restored)
            throws IOException;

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
    default void metricAdded(StreamNode operator, MetricGroup group, String name, Object metric) {}

    JobReport report();

    /** Makes sure that the failure ends the task, even if a function further up the chain catches it. Returns it. */
    OperatorFailure failing(OperatorFailure failure);
}
