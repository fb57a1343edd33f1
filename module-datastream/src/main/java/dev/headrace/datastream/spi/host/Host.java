package dev.headrace.datastream.spi.host;

import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.RecoveryControl;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import dev.headrace.memory.MemoryManager;
import dev.headrace.network.RecordWriter;
import java.io.IOException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What a {@link HostedChain} needs of the program that runs it. It asks on the task's thread, unless a method says otherwise. */
public interface Host {
    int subtaskIndex();

    int attempt();

    JobInfo jobInfo();

    /** The budget of this subtask's slot, which it shares with one subtask of each other chain. Any thread may ask. */
    MemoryManager memory();

    /** The checkpoint that this run of the job started from, if any. */
    OptionalLong restoredCheckpoint();

    /** What the operator starts from in this subtask, or null to start afresh. Asked once. */
    @Nullable
    RestoredState restored(StreamNode operator) throws IOException;

    RecoveryControl recovery(StreamNode operator);

    WatermarkGroup watermarkGroup(String name);

    /** A counter, gauge, histogram or meter has been added to one of the operator's groups, on any thread. */
    void metricAdded(StreamNode operator, MetricGroup group, String name, Object metric);

    /** The way out for an edge that leaves the chain, with a channel to each consumer. The chain closes it. */
    RecordWriter writerFor(StreamEdge edge);

    /** The writers have been flushed. The slowest has got to this event time, and {@code idle} says that all are idle. */
    void outputFlushed(long time, boolean idle);

    /** Asks for a call of {@link HostedChain#runMail}. This comes on any thread, also on one that has run out of heap. */
    void mailArrived();
}
