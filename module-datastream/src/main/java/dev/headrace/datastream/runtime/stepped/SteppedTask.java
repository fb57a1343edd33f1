package dev.headrace.datastream.runtime.stepped;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.chain.ChainDriver;
import dev.headrace.datastream.runtime.chain.ChainHost;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.OperatorChain;
import dev.headrace.datastream.runtime.chain.SubtaskInfo;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.core.WatermarkValve;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.routing.Routers;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.operator.RecoveryControl;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import dev.headrace.memory.MemoryManager;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One subtask of a {@link SteppedExecution}, and the host of its chain. That of a driven source has only exchanges. */
final class SteppedTask implements ChainHost {
    private final SteppedExecution job;
    private final ExecutionGraph.Subtask subtask;
    private @Nullable ChainDriver driver;
    private @Nullable WatermarkValve valve;

    SteppedTask(SteppedExecution job, ExecutionGraph.Subtask subtask) {
        this.job = job;
        this.subtask = subtask;
    }

    /** Its consumers must be open. */
    void open() {
        driver = new ChainDriver(job.graph(), subtask.vertex(), this);
        valve = new WatermarkValve(
                subtask.inputChannels().size(), driver.chain().head());
        driver.open();
    }

    void close() throws Exception {
        ChainDriver made = driver;
        driver = null;
        if (made != null) {
            made.close();
        }
    }

    ChainDriver driver() {
        return requireNonNull(driver);
    }

    OperatorChain chain() {
        return driver().chain();
    }

    List<StreamNode> operators() {
        return subtask.vertex().operators();
    }

    @Override
    @SuppressWarnings("unchecked")
    public Output<Object> exchange(StreamEdge edge, Specializer specializer) {
        List<DirectExchange.Channel> channels = subtask.outputChannels(edge).stream()
                .map(channel -> job.task(channel.consumer()).channel(edge, channel.index()))
                .toList();
        TaskInfo producer = new SubtaskInfo(edge.producer(), subtask.index(), attempt());
        return new DirectExchange(
                thrown -> failing(OperatorFailure.of("The exchange from " + edge, producer, thrown)),
                Routers.create(edge, channels.size(), subtask.index(), specializer),
                (TypeSerializer<Object>) job.graph().streams().config().serializerFor(edge.type()),
                channels);
    }

    /** A {@link DirectExchange} holds nothing back, so this and the next two have nothing to hand over. */
    @Override
    public void flushExchanges() {}

    @Override
    public void sendBarrier(long checkpointId) {}

    @Override
    public void endExchanges() {}

    private DirectExchange.Channel channel(StreamEdge edge, int index) {
        return new DirectExchange.Channel(chain().inputFor(edge), requireNonNull(valve), index);
    }

    @Override
    public int subtaskIndex() {
        return subtask.index();
    }

    @Override
    public int attempt() {
        return job.start().attempt();
    }

    @Override
    public JobInfo jobInfo() {
        return job;
    }

    @Override
    public Mailbox mailbox(int address) {
        return job.clock().mailboxOf(address);
    }

    @Override
    public MemoryManager memory() {
        return job.slot(subtask.index());
    }

    @Override
    public StateBackendFactory backends() {
        return job.backend();
    }

    @Override
    public OptionalLong restoredCheckpoint() {
        RestorePlan plan = job.plan();
        return plan == null
                ? OptionalLong.empty()
                : OptionalLong.of(plan.checkpoint().id());
    }

    @Override
    public @Nullable RestoredState restored(StreamNode operator) throws IOException {
        RestorePlan plan = job.plan();
        return plan == null ? null : plan.stateOf(operator, subtask.index());
    }

    @Override
    public RecoveryControl recovery(StreamNode operator) {
        return new SteppedRecovery();
    }

    @Override
    public List<? extends Serializable> splits() {
        return List.of();
    }

    @Override
    public WatermarkGroup watermarkGroup(String name) {
        // No source runs here, so nobody waits for the others.
        return (member, time) -> time;
    }

    @Override
    public JobReport report() {
        return job.report();
    }

    @Override
    public OperatorFailure failing(OperatorFailure failure) {
        return job.failing(failure);
    }

    @Override
    public void throwIfFailing() {
        job.throwIfFailing();
    }

    /** A stepped job publishes no metrics. */
    @Override
    public void metricAdded(StreamNode operator, MetricGroup group, String name, Object metric) {}
}
