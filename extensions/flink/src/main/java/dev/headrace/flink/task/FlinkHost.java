package dev.headrace.flink.task;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.host.Host;
import dev.headrace.datastream.spi.operator.RecoveryControl;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import dev.headrace.flink.exchange.ChunkSender;
import dev.headrace.flink.plan.Shipment;
import dev.headrace.flink.state.StateKeeper;
import dev.headrace.memory.MemoryManager;
import dev.headrace.network.RecordWriter;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.apache.flink.runtime.memory.OpaqueMemoryResource;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;

/** What a chain sees of the Flink task that runs it. */
final class FlinkHost implements Host {
    private final FlinkTask task;
    private final Output<StreamRecord<Object>> output;
    private final JobGraph graph;
    private final JobVertex vertex;
    private final Runnable announceMail;
    private final List<StateKeeper> keepers;
    private final Start start;
    private final Peers peers;
    private final RestartGuard restarts;
    private long shownTime = Long.MIN_VALUE;
    private boolean shownIdle;
    private @Nullable OpaqueMemoryResource<MemoryManager> memory;

    FlinkHost(
            FlinkTask task,
            Output<StreamRecord<Object>> output,
            JobGraph graph,
            JobVertex vertex,
            Runnable announceMail,
            List<StateKeeper> keepers,
            Shipment plan) {
        this.task = task;
        this.output = output;
        this.graph = graph;
        this.vertex = vertex;
        this.announceMail = announceMail;
        this.keepers = keepers;
        start = new Start(vertex, keepers, plan.start(), subtaskIndex());
        peers = new Peers(task.environment(), plan.stewardUid());
        String scope = isBatch() ? vertex.head().id() + "/" + subtaskIndex() : "the job";
        restarts = new RestartGuard(peers, scope, attempt());
    }

    private boolean isBatch() {
        return graph.streams().config().isBatch();
    }

    Start start() {
        return start;
    }

    RestartGuard restarts() {
        return restarts;
    }

    @Override
    public int subtaskIndex() {
        return task.info().getIndexOfThisSubtask();
    }

    @Override
    public int attempt() {
        return task.info().getAttemptNumber();
    }

    @Override
    public JobInfo jobInfo() {
        return task.jobInfo(graph.streams().jobName());
    }

    @Override
    public void mailArrived() {
        announceMail.run();
    }

    @Override
    public RecordWriter writerFor(StreamEdge edge) {
        if (edge.isKeyed() && edge.partitioning() == Partitioning.Kind.RESCALE) {
            throw new InvalidProgramException(
                    "reinterpretAsKeyedStream needs one parallelism from " + edge + ", but Flink has changed it.");
        }
        return ChunkSender.writer(output, edge.id(), subtaskIndex(), task.consumersOf(edge));
    }

    /**
     * Tells Flink the time, for its metrics and its web page. Our operators go by the watermarks among the records, which
     * differ between exchanges and cost no flush.
     */
    @Override
    public void outputFlushed(long time, boolean idle) {
        if (idle != shownIdle) {
            shownIdle = idle;
            output.emitWatermarkStatus(idle ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE);
        }
        if (time > shownTime && !idle) {
            shownTime = time;
            output.emitWatermark(new Watermark(time));
        }
    }

    @Override
    public synchronized MemoryManager memory() {
        if (memory == null) {
            try {
                memory = task.leaseMemory(isBatch());
            } catch (Exception e) {
                throw new IllegalStateException("Flink does not share the memory of this slot: " + e, e);
            }
        }
        return requireNonNull(memory).getResourceHandle();
    }

    @Override
    public OptionalLong restoredCheckpoint() {
        return start.checkpoint();
    }

    @Override
    public @Nullable RestoredState restored(StreamNode operator) throws IOException {
        return start.stateOf(operator);
    }

    @Override
    public RecoveryControl recovery(StreamNode operator) {
        return new FlinkRecovery(this, peers, operator);
    }

    /** Whether Flink has taken the savepoint with which the job stops. */
    boolean isStopping() {
        return !keepers.isEmpty() && keepers.get(0).isStopping();
    }

    @Override
    public WatermarkGroup watermarkGroup(String name) {
        return peers.watermarkGroup(name, vertex.head(), subtaskIndex());
    }

    @Override
    public void metricAdded(StreamNode operator, MetricGroup group, String name, Object metric) {
        Metrics.register(
                group,
                name,
                metric,
                keepers.get(vertex.operators().indexOf(operator)).getMetricGroup());
    }

    synchronized void releaseMemory() throws Exception {
        if (memory != null) {
            memory.close();
        }
    }
}
