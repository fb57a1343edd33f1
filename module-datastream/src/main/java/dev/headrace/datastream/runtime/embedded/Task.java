package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.batch.BatchResources;
import dev.headrace.datastream.runtime.chain.Host;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.OperatorChain;
import dev.headrace.datastream.runtime.chain.SubtaskInfo;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.core.TaskInput;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.monitor.StackSamples;
import dev.headrace.datastream.runtime.monitor.TaskMeter;
import dev.headrace.datastream.runtime.monitor.TaskReading;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.datastream.runtime.task.BarrierListener;
import dev.headrace.datastream.runtime.task.Exchanges;
import dev.headrace.datastream.runtime.task.StreamEvents;
import dev.headrace.datastream.runtime.task.TaskMailbox;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Output;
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
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One subtask on a thread of its own, and the host of its chain. */
final class Task implements Host, Runnable, BarrierListener {
    private final Attempt attempt;
    private final ExecutionGraph.Subtask subtask;
    private final List<? extends Serializable> splits;
    private final SubtaskInfo headInfo;
    private final TaskMailbox mailbox;
    private final InputGate gate;
    private final @Nullable BatchTask batch;
    private final List<RecordWriter> writers = new ArrayList<>();
    private final AccumulatorQueries accumulators = new AccumulatorQueries();
    private final Thread thread;
    private final TaskMeter meter;
    private volatile @Nullable OperatorChain chain;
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
        this.attempt = attempt;
        this.subtask = subtask;
        this.splits = splits;
        meter = new TaskMeter(subtask);
        headInfo = new SubtaskInfo(subtask.vertex().head(), subtask.index(), attempt());
        mailbox = new TaskMailbox(attempt.timers(), this::flushAfter, () -> {});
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
            Specializer specializer = new Specializer(subtask.vertex().signature());
            OperatorChain built = new OperatorChain(attempt.graph(), subtask.vertex(), this, specializer);
            chain = built;
            accumulators.watch(built.accumulators());
            process(built, inputOf(built, specializer));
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

    private TaskInput inputOf(OperatorChain operators, Specializer specializer) throws IOException {
        if (operators.head() instanceof TaskInput source) {
            return source;
        }
        return batch != null
                ? batch.input(operators, headInfo, meter, this, specializer)
                : new GateInput(
                        gate, subtask.inputChannels(), operators, config(), mailbox, meter, this, specializer, null);
    }

    private void process(OperatorChain operators, TaskInput input) throws Exception {
        operators.open();
        attempt.taskOpened();
        readAll(input);
        boolean suspended = mailbox.isQuiet();
        if (!suspended) {
            leavesInput = input.leavesInput();
            operators.finish();
            mailbox.throwIfFailing();
            for (RecordWriter writer : writers) {
                writer.finish();
            }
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

    /** Until the input ends, or a savepoint suspends the task. */
    private void readAll(TaskInput input) throws Exception {
        FlushTimer flushTimer = new FlushTimer(attempt.timers(), mailbox, config().getBufferTimeout(), this::flush);
        for (mailbox.drain(); !mailbox.isQuiet(); mailbox.drain()) {
            flushTimer.arm();
            TaskInput.Status status = input.emitNext();
            if (checkpoints != null) {
                checkpoints.takePartIfAligned();
            }
            if (status == TaskInput.Status.ENDED) {
                mailbox.drain();
                return;
            }
            if (status == TaskInput.Status.DRY) {
                flush();
                meter.idle.begin();
                mailbox.await();
                meter.idle.end();
            }
        }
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
            requireNonNull(chain).addTotalsTo(totals);
        }
    }

    private TaskCheckpoints checkpoints() {
        if (checkpoints == null) {
            checkpoints = new TaskCheckpoints(
                    this, requireNonNull(attempt.coordinator()), requireNonNull(chain), gate, mailbox);
        }
        return checkpoints;
    }

    @Override
    public void barrierArrived(int channel, long checkpointId) {
        checkpoints().barrierArrived(channel, checkpointId);
    }

    void sendBarrier(long checkpointId) throws IOException {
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
        mailbox.control(() -> ((TaskInput) requireNonNull(chain).head()).addSplits(discovered));
    }

    @Override
    public OperatorFailure failing(OperatorFailure thrown) {
        mailbox.fail(thrown);
        return thrown;
    }

    private void flush() throws IOException {
        flushAfter(-1);
    }

    private void flushAfter(int operator) throws IOException {
        requireNonNull(chain).flushAfter(operator);
        for (RecordWriter writer : writers) {
            writer.flush();
        }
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
            closeChain();
        } catch (Throwable thrown) {
            failToClose(thrown);
        }
        // A client may keep the job long after it has ended, and must not keep its state with it.
        chain = null;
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
        mailbox.discard();
        accumulators.taskEnded();
        for (RecordWriter writer : writers) {
            writer.close();
        }
    }

    /** Whether it has done all its work. Any thread may call this and the next five. */
    boolean hasFinished() {
        return finished;
    }

    /** See {@link TaskInput#leavesInput}. */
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
    private void closeChain() throws Exception {
        OperatorChain operators = chain;
        if (operators != null) {
            try {
                lastVitals = operators.vitals();
            } finally {
                operators.close();
            }
        }
    }

    /** Any thread may call this and the next. */
    TaskReading read() {
        OperatorChain operators = chain;
        List<Vitals> last = lastVitals;
        return meter.read(last != null ? last : operators != null ? operators.vitals() : List.of());
    }

    StackSamples newStackSamples() {
        OperatorChain operators = chain;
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
            if (requireNonNull(chain).head() instanceof TaskInput source) {
                source.windDown();
            }
        });
    }

    /** Any thread may call this. */
    CompletableFuture<Void> addAccumulatorsTo(JobReport report) {
        return accumulators.addTo(report, mailbox);
    }

    private ExecutionConfig config() {
        return attempt.graph().streams().config();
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
    public Mailbox mailbox(StreamNode operator) {
        boolean source = attempt.graph().streams().inputsOf(operator).isEmpty();
        return source ? mailbox : mailbox.of(operator.id());
    }

    @Override
    public Output<Object> exchange(StreamEdge edge, Specializer specializer) {
        TaskInfo producer = new SubtaskInfo(edge.producer(), subtask.index(), attempt());
        List<InputChannel> consumers = attempt.channels(subtask.outputChannels(edge));
        BatchTask blocking = batch != null && batch.isBlocking(edge) ? batch : null;
        RecordWriter writer = new RecordWriter(
                blocking != null
                        ? blocking.blockingPartition(producer, consumers)
                        : attempt.partition(consumers, meter.backPressure));
        writers.add(writer);
        return Exchanges.output(
                attempt.graph(), edge, this, writer, blocking != null ? 0 : attempt.heaviestObject(), specializer);
    }

    @Override
    public MemoryManager memory() {
        return attempt.memory().slot(subtask.index());
    }

    @Override
    public StateBackend stateBackend(StreamNode operator, Specializer specializer, @Nullable RestoredState restored)
            throws IOException {
        return attempt.job()
                .backends()
                .create(new BackendContext(
                        config(),
                        mailbox,
                        specializer,
                        new SubtaskInfo(operator, subtask.index(), attempt()),
                        operator.keyGroups(),
                        this::memory,
                        Thread.currentThread().getContextClassLoader(),
                        restored));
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
}
