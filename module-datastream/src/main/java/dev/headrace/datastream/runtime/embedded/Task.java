package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.runtime.batch.BatchResources;
import dev.headrace.datastream.runtime.chain.ChainDriver;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.OperatorChain;
import dev.headrace.datastream.runtime.chain.SubtaskInfo;
import dev.headrace.datastream.runtime.core.SourceInput;
import dev.headrace.datastream.runtime.core.TaskInput;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.monitor.StackSamples;
import dev.headrace.datastream.runtime.monitor.TaskMeter;
import dev.headrace.datastream.runtime.monitor.TaskReading;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.datastream.runtime.task.BarrierListener;
import dev.headrace.datastream.runtime.task.BufferedHost;
import dev.headrace.datastream.runtime.task.ChainInput;
import dev.headrace.datastream.runtime.task.StreamEvents;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.RecoveryControl;
import dev.headrace.datastream.spi.operator.Vitals;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import dev.headrace.memory.MemoryManager;
import dev.headrace.network.InputChannel;
import dev.headrace.network.InputGate;
import dev.headrace.network.RecordWriter;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One subtask on a thread of its own, and the host of its chain. */
final class Task extends BufferedHost implements Runnable, BarrierListener {
    private final Attempt attempt;
    private final ExecutionGraph.Subtask subtask;
    private final List<? extends Serializable> splits;
    private final SubtaskInfo headInfo;
    private final InputGate gate;
    private final @Nullable BatchTask batch;
    private final AccumulatorQueries accumulators = new AccumulatorQueries();
    private final Thread thread;
    private final TaskMeter meter;
    // Stands for the chain once that is closing.
    private volatile @Nullable List<Vitals> lastVitals;
    private @Nullable TaskCheckpoints checkpoints;
    private volatile boolean finished;
    private volatile boolean leavesInput;
    private volatile @Nullable Throwable failure;
    private volatile @Nullable Throwable failureToClose;
    private volatile @Nullable TaskSnapshot remains;
    // Guarded by this. Closing is not interrupted, so that functions can release what they hold.
    private boolean closing;

    Task(Attempt attempt, ExecutionGraph.Subtask subtask, List<? extends Serializable> splits) {
        super(attempt.graph(), subtask.vertex(), attempt.timers(), () -> {});
        this.attempt = attempt;
        this.subtask = subtask;
        this.splits = splits;
        meter = new TaskMeter(subtask);
        headInfo = new SubtaskInfo(subtask.vertex().head(), subtask.index(), attempt());
        gate = new InputGate(subtask.inputChannels().size(), mailbox::wakeUp);
        BatchResources resources = attempt.batchResources();
        batch = resources == null ? null : new BatchTask(attempt.graph(), resources, subtask, this, mailbox, gate);
        thread = new Thread(this, "headrace " + subtask.vertex().name() + " #" + (subtask.index() + 1));
        thread.setDaemon(false);
    }

    Thread thread() {
        return thread;
    }

    ExecutionGraph.Subtask subtask() {
        return subtask;
    }

    InputChannel channel(int index) {
        return batch == null ? gate.channel(index) : batch.channel(index);
    }

    @Override
    public void run() {
        try {
            makeChain();
            accumulators.watch(driver().chain().accumulators());
            process(driver(), input());
            mailbox.throwIfFailing();
            finished = true;
        } catch (Throwable thrown) {
            // Before the gate closes, so that the cause is on record ahead of the failures that closing brings about.
            failure = thrown;
            attempt.threads().stop(thrown);
        } finally {
            close();
        }
    }

    private TaskInput input() throws IOException {
        SourceInput source = driver().source();
        if (source != null) {
            return source;
        }
        return batch != null
                ? batch.input(headInfo, meter, this)
                : new GateInput(new ChainInput(this, subtask.inputChannels(), this, null), meter, gate);
    }

    private void process(ChainDriver driver, TaskInput input) throws Exception {
        driver.open();
        attempt.taskOpened();
        readAll(withFlushesAndCheckpoints(input), meter.idle);
        boolean suspended = mailbox.isQuiet();
        if (!suspended) {
            leavesInput = input instanceof SourceInput source && source.leavesInput();
            driver.finish();
        }
        meter.idle.begin();
        if (suspended) {
            checkpoints().awaitRelease();
        } else if (attempt.keepsFinishedTasks()) {
            checkpoints().inputFinished();
            retire(checkpoints().awaitRelease());
        } else {
            retire(null);
        }
    }

    private TaskInput withFlushesAndCheckpoints(TaskInput input) {
        FlushTimer flushTimer = new FlushTimer(
                attempt.timers(), mailbox, graph.streams().config().getBufferTimeout(), () -> driver().flush());
        return () -> {
            flushTimer.arm();
            TaskInput.Status status = input.emitNext();
            if (checkpoints != null) {
                checkpoints.takePartIfAligned();
            }
            return status;
        };
    }

    /** Without a last checkpoint, the task leaves no state. */
    private void retire(@Nullable TaskSnapshot last) {
        TaskSnapshot left = last != null ? last : new TaskSnapshot(List.of(), new JobReport(), true);
        if (last == null) {
            addTotalsForRestart(left.totals());
        }
        remains = left;
        CheckpointCoordinator coordinator = attempt.coordinator();
        if (coordinator != null) {
            coordinator.taskRetired(this);
        }
    }

    /** What stands for this task in checkpoints once it takes part no more, and null until then. Any thread may ask. */
    @Nullable
    TaskSnapshot remains() {
        return remains;
    }

    void addTotalsForRestart(JobReport totals) {
        if (attempt.job().mayRestart()) {
            driver().chain().addTotalsTo(totals);
        }
    }

    private TaskCheckpoints checkpoints() {
        if (checkpoints == null) {
            checkpoints = new TaskCheckpoints(this, requireNonNull(attempt.coordinator()), driver(), gate, mailbox);
        }
        return checkpoints;
    }

    @Override
    public void barrierArrived(int channel, long checkpointId) {
        checkpoints().barrierArrived(channel, checkpointId);
    }

    @Override
    public void sendBarrier(long checkpointId) throws IOException {
        for (RecordWriter writer : writers) {
            writer.broadcastEvent(StreamEvents.BARRIER, checkpointId);
            writer.flush();
        }
    }

    /** Any thread may call this and the next three, which reach the task in the order of the calls. */
    void trigger(Checkpoint checkpoint) {
        mailbox.control(() -> checkpoints().triggered(checkpoint));
    }

    void checkpointCompleted(long checkpointId, boolean release) {
        mailbox.control(() -> checkpoints().completed(checkpointId, release));
    }

    void checkpointAborted(long checkpointId, boolean certain) {
        mailbox.control(() -> checkpoints().aborted(checkpointId, certain));
    }

    void addSplits(List<? extends Serializable> discovered) {
        mailbox.control(() -> requireNonNull(driver().source()).addSplits(discovered));
    }

    /** Releases everything. The job calls this itself for a task whose thread could not be started. */
    void close() {
        synchronized (this) {
            closing = true;
        }
        Thread.interrupted();
        mailbox.close();
        // Each step is tried whatever the others throw, and without an allocation of ours.
        try {
            closeInput();
        } catch (Throwable thrown) {
            failToClose(thrown);
        }
        try {
            closeOperators();
        } catch (Throwable thrown) {
            failToClose(thrown);
        }
        checkpoints = null;
        try {
            closeOutput();
        } catch (Throwable thrown) {
            failToClose(thrown);
        }
        attempt.threads().taskEnded();
    }

    private void failToClose(Throwable thrown) {
        if (failure == null) {
            failure = thrown;
        }
        if (!attempt.threads().stop(thrown) && failureToClose == null) {
            failureToClose = thrown;
        }
    }

    private void closeInput() {
        gate.close();
        if (batch != null) {
            batch.close();
        }
    }

    private void closeOutput() {
        meter.end();
        accumulators.taskEnded();
        closeExchanges();
    }

    /** Whether it has done all its work. Any thread may call this and the next five. */
    boolean hasFinished() {
        return finished;
    }

    /** See {@link SourceInput#leavesInput}. */
    boolean leavesInput() {
        return leavesInput;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean hasThrown(Throwable thrown) {
        return thrown == failure;
    }

    /** What closing threw when the job was being stopped anyway. */
    @Nullable
    Throwable failureToClose() {
        return failureToClose;
    }

    JobExecutionException blame(Throwable thrown) {
        return headInfo.failure(thrown).toJobFailure();
    }

    /** Rises while the task works off its input. */
    long progress() {
        return meter.recordsRead();
    }

    /** Gauges are read first, since closing may release what they look at. */
    private void closeOperators() throws Exception {
        OperatorChain operators = chainIfAny();
        if (operators != null) {
            try {
                lastVitals = operators.vitals();
            } finally {
                closeChain();
            }
        }
    }

    /** Any thread may call this and the next. */
    TaskReading read() {
        OperatorChain operators = chainIfAny();
        List<Vitals> last = lastVitals;
        return meter.read(last != null ? last : operators != null ? operators.vitals() : List.of());
    }

    StackSamples newStackSamples() {
        OperatorChain operators = chainIfAny();
        return new StackSamples(thread, operators == null ? List.of() : operators.classNames());
    }

    /** Makes the task stop at its next look. Any thread may call this and the next. */
    void closeMailbox() {
        mailbox.close();
    }

    synchronized void interrupt() {
        if (!closing) {
            thread.interrupt();
        }
    }

    /** Has the source, if this task has one, end early. Any thread may call this. */
    void windDown() {
        mailbox.execute(() -> {
            SourceInput source = driver().source();
            if (source != null) {
                source.windDown();
            }
        });
    }

    /** Any thread may call this. */
    CompletableFuture<Void> addAccumulatorsTo(JobReport report) {
        return accumulators.addTo(report, mailbox);
    }

    @Override
    public int subtaskIndex() {
        return subtask.index();
    }

    @Override
    public int attempt() {
        return attempt.number();
    }

    @Override
    public JobInfo jobInfo() {
        return attempt.job().info();
    }

    @Override
    protected RecordWriter writerFor(StreamEdge edge) {
        List<InputChannel> consumers = attempt.channels(subtask.outputChannels(edge));
        return new RecordWriter(
                batch != null && batch.isBlocking(edge)
                        ? batch.blockingPartition(
                                new SubtaskInfo(edge.producer(), subtask.index(), attempt()), consumers)
                        : attempt.partition(consumers, meter.backPressure));
    }

    @Override
    protected int heaviestObject(StreamEdge edge) {
        return batch != null && batch.isBlocking(edge) ? 0 : attempt.heaviestObject();
    }

    @Override
    public MemoryManager memory() {
        return attempt.memory().slot(subtask.index());
    }

    @Override
    public StateBackendFactory backends() {
        return attempt.job().backends();
    }

    @Override
    public OptionalLong restoredCheckpoint() {
        RestorePlan plan = attempt.plan();
        return plan == null
                ? OptionalLong.empty()
                : OptionalLong.of(plan.checkpoint().id());
    }

    @Override
    public @Nullable RestoredState restored(StreamNode operator) throws IOException {
        RestorePlan plan = attempt.plan();
        return plan == null ? null : plan.stateOf(operator, subtask.index());
    }

    @Override
    public RecoveryControl recovery(StreamNode operator) {
        return new AttemptControl(attempt, operator, mailbox);
    }

    @Override
    public WatermarkGroup watermarkGroup(String name) {
        return attempt.watermarkGroup(name);
    }

    @Override
    public List<? extends Serializable> splits() {
        return splits;
    }

    @Override
    public JobReport report() {
        return attempt.report();
    }

    /** {@link #read} finds them in their groups. */
    @Override
    public void metricAdded(StreamNode operator, MetricGroup group, String name, Object metric) {}
}
