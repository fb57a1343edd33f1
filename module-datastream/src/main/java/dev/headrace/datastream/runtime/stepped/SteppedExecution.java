package dev.headrace.datastream.runtime.stepped;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.StateRecoveryOptions;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.graph.DrivenSource;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.operators.time.EventTimeOperator;
import dev.headrace.datastream.runtime.storage.CheckpointStore;
import dev.headrace.datastream.runtime.storage.PendingCheckpoint;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.support.Closer;
import dev.headrace.memory.MemoryManager;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run of a job on the caller's thread, a step at a time, with real chains, back ends and checkpoint files. When a
 * call returns, its record or watermark has been through every operator. Failures are {@link OperatorFailure}s.
 */
public final class SteppedExecution implements JobInfo {
    private static final long SLOT_BYTES = 64 << 20;

    /** {@code from} is null for a fresh start. */
    public record Start(
            JobID id, int attempt, long now, @Nullable StoredCheckpoint from) {}

    /** An exchange that leaves an inlet. */
    public record Entry(StreamEdge edge, Output<Object> output) {}

    private record Frozen(StreamNode operator, int subtask, OperatorSnapshot snapshot) {}

    private record Assigner(StreamNode node, EventTimeOperator<?, ?> operator) {}

    private final JobGraph graph;
    private final StateBackendFactory backend;
    private final Start start;
    private final SteppedClock clock;
    private final @Nullable RestorePlan plan;
    private final JobReport report = new JobReport();
    private final Map<Integer, SteppedTask> tasksById = new HashMap<>();
    // Upstream first, here and below.
    private final Deque<SteppedTask> tasks = new ArrayDeque<>();
    private final Deque<Assigner> assigners = new ArrayDeque<>();
    private final Map<DrivenSource, List<Entry>> entries = new LinkedHashMap<>();
    private final Map<Integer, MemoryManager> slots = new HashMap<>();
    private @Nullable OperatorFailure failure;

    /** Opens the operators. The job's sources must be {@link DrivenSource}s. */
    public SteppedExecution(JobGraph graph, StateBackendFactory backend, Start start) throws IOException {
        this.graph = graph;
        this.backend = backend;
        this.start = start;
        clock = new SteppedClock(start.now());
        StoredCheckpoint from = start.from();
        plan = from == null ? null : RestorePlan.of(from, graph.streams(), dropsUnclaimedState(graph));
        List<ExecutionGraph.Subtask> subtasks = new ExecutionGraph(graph).subtasks();
        try {
            for (int id = subtasks.size() - 1; id >= 0; id--) {
                open(subtasks.get(id));
            }
        } catch (RuntimeException | Error e) {
            new Closer().close(this::close);
            throw e;
        }
    }

    private static boolean dropsUnclaimedState(JobGraph graph) {
        return graph.streams()
                .config()
                .getSettings()
                .getOptional(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE)
                .orElse(false);
    }

    private void open(ExecutionGraph.Subtask subtask) {
        SteppedTask task = new SteppedTask(this, subtask);
        if (subtask.vertex().inputs().isEmpty()) {
            DrivenSource inlet = inletOf(subtask.vertex().head());
            Specializer specializer = new Specializer(subtask.vertex().signature());
            for (StreamEdge edge : subtask.vertex().outputs()) {
                entries.computeIfAbsent(inlet, absent -> new ArrayList<>())
                        .add(new Entry(edge, task.exchange(edge, specializer)));
            }
            return;
        }
        tasksById.put(subtask.id(), task);
        tasks.push(task);
        task.open();
        for (int i = task.operators().size() - 1; i >= 0; i--) {
            StreamNode node = task.operators().get(i);
            if (task.chain().operator(node) instanceof EventTimeOperator<?, ?> assigner) {
                assigners.push(new Assigner(node, assigner));
            }
        }
    }

    private static DrivenSource inletOf(StreamNode source) {
        if (source.newSource() instanceof DrivenSource inlet) {
            return inlet;
        }
        throw new InvalidProgramException(
                "\"%s\" is a real source, which a driven job does not read. Put a test input in its place."
                        .formatted(source.name()));
    }

    /** Empty if nothing reads the inlet. */
    public List<Entry> entriesOf(DrivenSource inlet) {
        return entries.getOrDefault(inlet, List.of());
    }

    /** One subtask's instance of an operator, past the exchanges that lead to it. */
    public Output<Object> operator(StreamNode node, int subtask) {
        return tasks.stream()
                .filter(task ->
                        task.subtaskIndex() == subtask && task.operators().contains(node))
                .findFirst()
                .orElseThrow()
                .chain()
                .operator(node);
    }

    public Set<DrivenSource> inlets() {
        return Set.copyOf(entries.keySet());
    }

    /** Also moves on the watermark strategies that only these inlets feed, which would otherwise ignore it. */
    public void watermark(Collection<? extends DrivenSource> inlets, long time) {
        Set<Integer> reached = new HashSet<>();
        entries.forEach((inlet, exchanges) -> {
            if (inlets.contains(inlet)) {
                for (Entry entry : exchanges) {
                    reached.add(entry.edge().producer().id());
                    entry.output().watermark(time);
                }
            }
        });
        for (StreamNode node : graph.streams().nodes()) {
            List<StreamEdge> inputs = graph.streams().inputsOf(node);
            if (!inputs.isEmpty()
                    && inputs.stream()
                            .allMatch(edge -> reached.contains(edge.producer().id()))) {
                reached.add(node.id());
            }
        }
        for (Assigner assigner : assigners) {
            if (reached.contains(assigner.node().id())) {
                assigner.operator().advanceTo(time);
            }
        }
    }

    /** Does what a job does when its input pauses: periodic watermarks, flushing, and the mail that is due. */
    public void settle() throws Exception {
        do {
            assigners.forEach(assigner -> assigner.operator().emitPeriodicWatermarks());
            for (SteppedTask task : tasks) {
                task.driver().flush();
            }
            throwIfFailing();
        } while (clock.runDueMail());
    }

    /** Ends the input. */
    public void finish() throws Exception {
        watermark(entries.keySet(), Long.MAX_VALUE);
        for (SteppedTask task : tasks) {
            task.driver().finish();
        }
    }

    /** {@code meanwhile} runs between freezing the state and writing it. */
    public StoredCheckpoint checkpoint(CheckpointStore store, boolean portable, Mailbox.Mail meanwhile)
            throws Exception {
        StoredCheckpoint stored = publish(store, portable, meanwhile);
        announce(stored);
        return stored;
    }

    /** Stores a checkpoint, of which the operators do not hear before {@link #announce}. */
    public StoredCheckpoint publish(CheckpointStore store, boolean portable, Mailbox.Mail meanwhile) throws Exception {
        SnapshotRequest request = new SnapshotRequest(store.nextId(), clock.now(), portable);
        PendingCheckpoint pending = store.begin(graph.streams(), request, null);
        Deque<Frozen> unwritten = new ArrayDeque<>();
        try {
            for (SteppedTask task : tasks) {
                freeze(task, request, unwritten);
            }
            meanwhile.run();
            for (Frozen next = unwritten.poll(); next != null; next = unwritten.poll()) {
                pending.write(next.operator(), next.subtask(), next.snapshot());
            }
        } catch (Exception e) {
            unwritten.forEach(frozen -> new Closer().close(frozen.snapshot()));
            pending.abort();
            throw e;
        }
        return pending.publish();
    }

    public void announce(StoredCheckpoint published) throws Exception {
        for (SteppedTask task : tasks) {
            task.driver().checkpointCompleted(published.id());
        }
    }

    private void freeze(SteppedTask task, SnapshotRequest request, Collection<Frozen> frozen) throws Exception {
        List<OperatorSnapshot> snapshots = task.driver().snapshot(request, false);
        for (int i = 0; i < snapshots.size(); i++) {
            frozen.add(new Frozen(task.operators().get(i), task.subtaskIndex(), snapshots.get(i)));
        }
    }

    /** Adds the accumulators and the counts of dropped records, as they are now or were on closing. */
    public void addTotalsTo(JobReport totals) {
        totals.addAll(report);
        tasks.forEach(task -> task.chain().addTotalsTo(totals));
    }

    public void close() throws Exception {
        Closer closer = new Closer();
        tasks.forEach(task -> closer.close(task::close));
        slots.values().forEach(closer::close);
        tasks.clear();
        slots.clear();
        closer.rethrow();
    }

    public JobGraph graph() {
        return graph;
    }

    public SteppedClock clock() {
        return clock;
    }

    @Override
    public JobID getJobId() {
        return start.id();
    }

    @Override
    public String getJobName() {
        return graph.streams().jobName();
    }

    OperatorFailure failing(OperatorFailure thrown) {
        if (failure == null) {
            failure = thrown;
        }
        return thrown;
    }

    /** A function further up may have caught it. */
    void throwIfFailing() {
        if (failure != null) {
            throw failure;
        }
    }

    SteppedTask task(ExecutionGraph.Subtask subtask) {
        return requireNonNull(tasksById.get(subtask.id()));
    }

    MemoryManager slot(int index) {
        return slots.computeIfAbsent(index, absent -> MemoryManager.offHeap(SLOT_BYTES));
    }

    StateBackendFactory backend() {
        return backend;
    }

    Start start() {
        return start;
    }

    @Nullable
    RestorePlan plan() {
        return plan;
    }

    JobReport report() {
        return report;
    }
}
