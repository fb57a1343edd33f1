package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.accumulators.Accumulator;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.rich.RichFunction;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.runtime.operators.timer.KeyedTimers;
import dev.headrace.datastream.runtime.operators.timer.NoTimers;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorFactory;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.operator.RecoveryControl;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.operator.Timers;
import dev.headrace.datastream.spi.operator.TwoInputOperator;
import dev.headrace.datastream.spi.operator.Vitals;
import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import dev.headrace.datastream.spi.support.Closer;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import dev.headrace.datastream.state.CheckpointListener;
import dev.headrace.datastream.state.CheckpointedFunction;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One operator in a chain: its context, and the life cycle of it and its functions. */
final class ChainedOperator implements BuiltInContext<Object> {
    private final SubtaskInfo info;
    private final StreamGraph graph;
    private final ExecutionConfig config;
    private final ChainContext host;
    private Mailbox mailbox;
    private final Outputs outputs;
    private final StateBackend state;
    private final List<RichFunction> functions = new ArrayList<>();
    private final List<CheckpointedFunction> checkpointed = new ArrayList<>();
    private final List<CheckpointListener> listeners = new ArrayList<>();
    private final StoredParts stored = new StoredParts();
    private final FunctionContext functionContext = new FunctionContext(this);
    private final Operator<Object, ?> operator;
    private final Specializer specializer;
    private final int firstPlace;
    private final int endPlace;
    private volatile @Nullable OperatorMetrics metrics;
    private int functionsOpened;
    private boolean opened;
    private volatile boolean opening;
    private @Nullable RestoredLists restoredLists;
    private long lateRecords;
    private long deadLetters;

    ChainedOperator(StreamNode node, StreamGraph graph, ChainContext host, Outputs outputs, Specializer specializer) {
        this.graph = graph;
        config = graph.config();
        this.host = host;
        this.outputs = outputs;
        this.specializer = specializer;
        firstPlace = specializer.nextPlace();
        mailbox = host.mailbox(graph.inputsOf(node).isEmpty() ? ChainContext.TASK : node.id());
        info = new SubtaskInfo(node, host.subtaskIndex(), host.attempt());
        try {
            RestoredState restored = host.restored(node);
            if (restored != null) {
                restoredLists = new RestoredLists();
                restored = restoredLists.takeFrom(restored);
                functionContext.restoredFrom(restored.checkpointId());
            }
            state = host.backends()
                    .create(new BackendContext(
                            config,
                            host.mailbox(ChainContext.TASK),
                            specializer,
                            info,
                            node.keyGroups(),
                            host::memory,
                            Thread.currentThread().getContextClassLoader(),
                            restored));
        } catch (Throwable thrown) {
            throw info.failure(thrown);
        }
        try {
            new TwinGuard(graph, node).check(state.marks());
            operator = Operators.create(node.operator().newCopy(), this);
        } catch (Throwable thrown) {
            new Closer().close(state::close);
            throw info.failure(thrown);
        }
        endPlace = specializer.nextPlace();
    }

    Operator<?, Object> custom(OperatorFactory<?, Object> factory) throws Exception {
        mailbox = new GuardedMailbox(mailbox, this);
        Operator<?, Object> made = factory.create(this);
        boolean twoInputs = graph.inputsOf(info.operator()).stream().anyMatch(StreamEdge::second);
        if (twoInputs ? made instanceof TwoInputOperator : made != null) {
            return made;
        }
        throw new InvalidProgramException("The factory must return %s, not %s."
                .formatted(twoInputs ? "a TwoInputOperator" : "an Operator", made));
    }

    /** Any thread may call this and the next. */
    Vitals vitals() {
        Vitals vitals = new Vitals();
        vitals.opening = opening;
        vitals.lateRecords = lateRecords;
        vitals.rejectedRecords = deadLetters;
        OperatorMetrics group = metrics;
        if (group != null) {
            vitals.metrics = group.read();
        }
        operator.describe(vitals);
        return vitals;
    }

    Set<String> classNames() {
        return specializer.classNames(firstPlace, endPlace);
    }

    Operator<Object, ?> operator() {
        return operator;
    }

    void openFunctions() throws Exception {
        for (RichFunction function : functions) {
            function.setRuntimeContext(functionContext);
        }
        for (CheckpointedFunction function : checkpointed) {
            function.initializeState(functionContext);
        }
        for (RichFunction function : functions) {
            functionsOpened++;
            function.open(functionContext);
        }
    }

    void open() throws Exception {
        opening = true;
        openFunctions();
        opened = true;
        operator.open();
        state.opened();
        opening = false;
        if (restoredLists != null) {
            restoredLists.requireClaimed(config);
        }
    }

    void prepareSnapshot(SnapshotRequest request) throws Exception {
        stored.discard();
        operator.prepareSnapshot(request);
        for (CheckpointedFunction function : checkpointed) {
            function.snapshotState(new SnapshotContext(request));
        }
    }

    OperatorSnapshot snapshot(SnapshotRequest request) throws IOException {
        OperatorSnapshot snapshot = stored.moveInto(state.snapshot(request));
        if (snapshot.holdsState()) {
            new TwinGuard(graph, info.operator()).signature().forEach(stored::add);
        }
        return stored.moveInto(snapshot);
    }

    void checkpointCompleted(long checkpointId) throws Exception {
        operator.checkpointCompleted(checkpointId);
        for (CheckpointListener listener : listeners) {
            listener.notifyCheckpointComplete(checkpointId);
        }
    }

    /** Whether it or a function of its acts on complete checkpoints. */
    boolean commits() {
        return !listeners.isEmpty() || operator.commits();
    }

    void checkpointAborted(long checkpointId) throws Exception {
        for (CheckpointListener listener : listeners) {
            listener.notifyCheckpointAborted(checkpointId);
        }
    }

    /** Runs the operator's clocks to their end, forgets all keyed state, and starts the clocks again. */
    @OutOfLine
    void endKey() {
        // An operator with no tables of its own has nothing to fire, and may pass its time on to a sink.
        boolean timed = state.hasTables();
        if (timed) {
            operator.watermark(Long.MAX_VALUE);
        }
        state.clearKeys();
        if (timed) {
            operator.watermark(Long.MIN_VALUE);
        }
    }

    void close() throws Exception {
        Closer closer = new Closer();
        if (opened) {
            closer.close(operator::close);
        }
        for (RichFunction function : functions.subList(0, functionsOpened)) {
            closer.close(function::close);
        }
        closer.close(stored::discard);
        closer.close(state::close);
        closer.rethrow();
        // After closing, since functions may add to their accumulators there.
        addTotalsTo(host.report());
    }

    void addTotalsTo(JobReport report) {
        report.mergeAll(accumulators());
        report.addCounts(lateRecords, deadLetters);
    }

    int id() {
        return info.operator().id();
    }

    Map<String, Accumulator<?, ?>> accumulators() {
        return functionContext.accumulators();
    }

    @Override
    public JobInfo jobInfo() {
        return host.jobInfo();
    }

    @Override
    public TaskInfo taskInfo() {
        return info;
    }

    @Override
    public ExecutionConfig config() {
        return config;
    }

    @Override
    public Output<Object> output() {
        return outputs.main();
    }

    @Override
    @SuppressWarnings("unchecked")
    public <X> @Nullable Output<X> sideOutput(OutputTag<X> tag) {
        return (Output<X>) outputs.sides().get(tag);
    }

    @Override
    public Mailbox mailbox() {
        return mailbox;
    }

    @Override
    public MemoryManager memory() {
        return host.memory();
    }

    @Override
    public synchronized MetricGroup metrics() {
        if (metrics == null) {
            metrics = OperatorMetrics.of(host, info);
        }
        return metrics;
    }

    @Override
    public StateBackend state() {
        return state;
    }

    @Override
    public <T> TypeSerializer<T> serializer(TypeInformation<T> type) {
        return config.serializerFor(type);
    }

    @Override
    public <F> F manage(F function) {
        if (function instanceof RichFunction rich) {
            functions.add(rich);
        }
        if (function instanceof CheckpointedFunction stateful) {
            checkpointed.add(stateful);
        }
        if (function instanceof CheckpointListener listener) {
            listeners.add(listener);
        }
        return function;
    }

    @Override
    public Timers timers(@Nullable TypeInformation<?> keyType) {
        return keyType == null ? new NoTimers(this) : copyOf(MethodHandles.lookup(), KeyedTimers.class, this, keyType);
    }

    @Override
    public <T> T copyOf(MethodHandles.Lookup lookup, Class<T> template, @Nullable Object... arguments) {
        return specializer.operator(lookup, template, arguments);
    }

    @Override
    public WatermarkGroup watermarkGroup(String name) {
        return host.watermarkGroup(name);
    }

    @Override
    public List<String> upstreamSources() {
        return graph.sourcesOf(info.operator()).stream()
                .map(source -> Objects.requireNonNullElse(source.uid(), source.name()))
                .sorted()
                .toList();
    }

    @Override
    public List<? extends Serializable> splits() {
        return host.splits();
    }

    @Override
    public OptionalLong restoredCheckpoint() {
        return host.restoredCheckpoint();
    }

    @Override
    public List<ListPart> restoredLists(String kind) {
        return restoredLists == null ? List.of() : restoredLists.claim(kind);
    }

    @Override
    public void store(ListPart list) {
        stored.add(list);
    }

    @Override
    public List<StoredKeyedPart> restoredStreams(String kind) {
        return restoredLists == null ? List.of() : restoredLists.claimStreams(kind);
    }

    @Override
    public void store(KeyedPart stream, Closeable resources) {
        stored.add(stream, resources);
    }

    @Override
    public RecoveryControl recovery() {
        return host.recovery(info.operator());
    }

    @Override
    public void reportLate(long timestamp, long watermark) {
        if (lateRecords++ == 0 && host.report().isFirstLateRecord(info.operator())) {
            System.getLogger("dev.headrace.datastream")
                    .log(
                            System.Logger.Level.WARNING,
                            ("Operator \"%s\" dropped a late record: its timestamp is %d, and the watermark %d. Allow more out-of-orderness "
                                            + "in the watermark strategy. The job's result counts all late records.")
                                    .formatted(info.getTaskName(), timestamp, watermark));
        }
    }

    @Override
    public void reportDeadLetter(String description) {
        if (deadLetters++ == 0) {
            host.report().warnOfDeadLetters(info.operator(), description);
        }
    }

    @Override
    public RuntimeException failure(Throwable thrown) {
        return host.failing(info.failure(thrown));
    }
}
