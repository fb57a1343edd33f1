package dev.headrace.datastream.runtime.inspect;

import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.runtime.chain.ChainContext;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.LoneOperator;
import dev.headrace.datastream.runtime.chain.StateBackends;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.heap.HeapStateBackend;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.datastream.spi.backend.format.StateFormat;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.RecoveryControl;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import dev.headrace.memory.MemoryManager;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The host of one {@link LoneOperator}, on the caller's thread. Time stands still here, and no mail is delivered. */
final class Workbench implements ChainContext, Mailbox, JobInfo, AutoCloseable {
    private final StreamGraph graph;
    private final JobID id = new JobID();
    private final JobReport report = new JobReport();
    // Shut down from the start: it only makes the futures of mail that never runs.
    private final ScheduledThreadPoolExecutor never =
            new ScheduledThreadPoolExecutor(0, new ThreadPoolExecutor.DiscardPolicy());
    private final LoneOperator operator;

    Workbench(StreamGraph graph, StreamNode node) {
        this.graph = graph;
        never.shutdown();
        operator = blaming(() -> new LoneOperator(node, graph, this));
    }

    void openFunctions() {
        blaming(() -> {
            operator.openFunctions();
            return this;
        });
    }

    /** Of what has been asked for so far. */
    List<StateFormat> stateFormats() {
        return ((HeapStateBackend) operator.state()).formats();
    }

    @Override
    public void close() {
        blaming(() -> {
            operator.close();
            return this;
        });
    }

    @SuppressWarnings("CanIgnoreReturnValueSuggester")
    private static <T> T blaming(Supplier<T> step) {
        try {
            return step.get();
        } catch (OperatorFailure failure) {
            throw failure.toJobFailure();
        }
    }

    @Override
    public StateBackendFactory backends() {
        return StateBackends.heap();
    }

    @Override
    public int subtaskIndex() {
        return 0;
    }

    @Override
    public int attempt() {
        return 0;
    }

    @Override
    public JobInfo jobInfo() {
        return this;
    }

    @Override
    public JobID getJobId() {
        return id;
    }

    @Override
    public String getJobName() {
        return graph.jobName();
    }

    @Override
    public Mailbox mailbox(int address) {
        return this;
    }

    /** Nobody reads the metrics of an operator that does not run. */
    @Override
    public void metricAdded(StreamNode node, MetricGroup group, String name, Object metric) {}

    @Override
    public MemoryManager memory() {
        throw notRunning();
    }

    @Override
    public OptionalLong restoredCheckpoint() {
        return OptionalLong.empty();
    }

    @Override
    public @Nullable RestoredState restored(StreamNode node) {
        return null;
    }

    @Override
    public RecoveryControl recovery(StreamNode node) {
        throw notRunning();
    }

    @Override
    public List<? extends Serializable> splits() {
        return List.of();
    }

    @Override
    public WatermarkGroup watermarkGroup(String name) {
        return (member, time) -> time;
    }

    @Override
    public JobReport report() {
        return report;
    }

    @Override
    public OperatorFailure failing(OperatorFailure failure) {
        return failure;
    }

    @Override
    public long now() {
        return System.currentTimeMillis();
    }

    @Override
    public void execute(Mail mail) {}

    @Override
    public ScheduledFuture<?> schedule(long delayMillis, Mail mail) {
        return never.schedule(() -> {}, delayMillis, TimeUnit.MILLISECONDS);
    }

    @Override
    public boolean hasMail() {
        return false;
    }

    @Override
    public void runNextMail() {
        throw notRunning();
    }

    private static IllegalStateException notRunning() {
        return new IllegalStateException("The operator is only being inspected; no job runs.");
    }
}
