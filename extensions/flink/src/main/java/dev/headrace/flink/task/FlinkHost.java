package dev.headrace.flink.task;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.runtime.chain.Host;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.StateBackends;
import dev.headrace.datastream.runtime.chain.SubtaskInfo;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.routing.Partitioning;
import dev.headrace.datastream.runtime.task.Exchanges;
import dev.headrace.datastream.runtime.task.TaskMailbox;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.operator.RecoveryControl;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.support.Closer;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import dev.headrace.flink.exchange.ChunkSender;
import dev.headrace.flink.plan.JobPlan;
import dev.headrace.flink.state.StateKeeper;
import dev.headrace.memory.MemoryManager;
import dev.headrace.network.RecordWriter;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.apache.flink.runtime.memory.OpaqueMemoryResource;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** What a chain sees of the Flink task that runs it. */
final class FlinkHost implements Host {
    private final FlinkTask task;
    private final org.apache.flink.streaming.api.operators.Output<StreamRecord<Object>> output;
    private final JobGraph graph;
    private final JobVertex vertex;
    private final TaskMailbox mailbox;
    private final List<StateKeeper> keepers;
    private final Start start;
    private final Peers peers;
    private final RestartGuard restarts;
    private final StateBackendFactory backends;
    private final JobReport report = new JobReport();
    private final List<RecordWriter> writers = new ArrayList<>();
    private final ShownTime time = new ShownTime();
    private @Nullable OpaqueMemoryResource<MemoryManager> memory;

    FlinkHost(
            FlinkTask task,
            org.apache.flink.streaming.api.operators.Output<StreamRecord<Object>> output,
            JobGraph graph,
            JobVertex vertex,
            TaskMailbox mailbox,
            List<StateKeeper> keepers,
            JobPlan plan) {
        this.task = task;
        this.output = output;
        this.graph = graph;
        this.vertex = vertex;
        this.mailbox = mailbox;
        this.keepers = keepers;
        start = new Start(vertex, keepers, plan.start(), subtaskIndex());
        peers = new Peers(task.environment(), plan.stewardUid());
        String scope = isBatch() ? vertex.head().id() + "/" + subtaskIndex() : "the job";
        restarts = new RestartGuard(peers, scope, attempt());
        backends = StateBackends.of(graph.streams().config());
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

    SubtaskInfo infoOf(StreamNode operator) {
        return new SubtaskInfo(operator, subtaskIndex(), attempt());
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
    public Mailbox mailbox(StreamNode operator) {
        return graph.streams().inputsOf(operator).isEmpty() ? mailbox : mailbox.of(operator.id());
    }

    @Override
    public Output<Object> exchange(StreamEdge edge, Specializer specializer) {
        if (edge.isKeyed() && edge.partitioning() == Partitioning.Kind.RESCALE) {
            throw new InvalidProgramException(
                    "reinterpretAsKeyedStream needs one parallelism from " + edge + ", but Flink has changed it.");
        }
        RecordWriter writer = ChunkSender.writer(output, edge.id(), subtaskIndex(), task.consumersOf(edge));
        writers.add(writer);
        return time.watch(Exchanges.output(graph, edge, this, writer, 0, specializer), specializer);
    }

    void flushExchanges() throws IOException {
        for (RecordWriter writer : writers) {
            writer.flush();
        }
        time.show(output);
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
    public StateBackend stateBackend(StreamNode operator, Specializer specializer, @Nullable RestoredState restored)
            throws IOException {
        return backends.create(new BackendContext(
                graph.streams().config(),
                mailbox,
                specializer,
                infoOf(operator),
                operator.keyGroups(),
                this::memory,
                task.task().getUserCodeClassLoader(),
                restored));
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

    /** They come with the first turn. */
    @Override
    public List<? extends Serializable> splits() {
        return List.of();
    }

    @Override
    public WatermarkGroup watermarkGroup(String name) {
        return peers.watermarkGroup(name, infoOf(vertex.head()));
    }

    @Override
    public void metricAdded(StreamNode operator, MetricGroup group, String name, Object metric) {
        Metrics.register(
                group,
                name,
                metric,
                keepers.get(vertex.operators().indexOf(operator)).getMetricGroup());
    }

    @Override
    public JobReport report() {
        return report;
    }

    @Override
    public OperatorFailure failing(OperatorFailure thrown) {
        mailbox.fail(thrown);
        return thrown;
    }

    synchronized void close(Closer closer) {
        writers.forEach(closer::close);
        if (memory != null) {
            closer.close(memory);
        }
    }
}
