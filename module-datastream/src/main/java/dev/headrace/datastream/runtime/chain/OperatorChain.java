package dev.headrace.datastream.runtime.chain;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.accumulators.Accumulator;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamEdge;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.operator.Vitals;
import dev.headrace.datastream.spi.plan.Partitioning;
import dev.headrace.datastream.spi.support.Closer;
import dev.headrace.types.TypeSerializer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operators of one subtask, wired together. A host feeds its head, and a {@link ChainDriver} does the rest. */
public final class OperatorChain {
    private final JobGraph job;
    private final ChainHost host;
    private final Specializer specializer;
    // Upstream first.
    private final Deque<ChainedOperator> operators = new ArrayDeque<>();
    private final Map<Integer, Output<Object>> inputByOperator = new HashMap<>();
    // If the input is sorted by key: what follows the head, and hears nothing of its time.
    private @Nullable Output<Object> afterHead;

    OperatorChain(JobGraph job, JobVertex vertex, ChainHost host, Specializer specializer) {
        this.job = job;
        this.host = host;
        this.specializer = specializer;
        try {
            wire(vertex);
        } catch (Throwable thrown) {
            // The back ends of the operators that were made.
            new Closer().close(this::close);
            throw thrown;
        }
    }

    private void wire(JobVertex vertex) {
        for (int i = vertex.operators().size() - 1; i >= 0; i--) {
            StreamNode node = vertex.operators().get(i);
            Outputs outputs = i == 0 && job.isSortedByKey(vertex) ? timeless(outputsOf(node)) : outputsOf(node);
            ChainedOperator operator = new ChainedOperator(node, job.streams(), host, outputs, specializer);
            operators.push(operator);
            inputByOperator.put(node.id(), operator.operator());
        }
    }

    private Outputs outputsOf(StreamNode node) {
        List<StreamEdge> edges = job.streams().outputsOf(node);
        List<Output<Object>> main = new ArrayList<>();
        Map<OutputTag<?>, List<Output<Object>>> consumersBySide = new LinkedHashMap<>();
        for (StreamEdge edge : edges) {
            Output<Object> output =
                    job.isChained(edge) ? link(edge, edges.size() == 1) : host.exchange(edge, specializer);
            OutputTag<?> side = edge.side();
            (side == null ? main : consumersBySide.computeIfAbsent(side, absent -> new ArrayList<>())).add(output);
        }
        Map<OutputTag<?>, Output<Object>> sides = new HashMap<>();
        for (Map.Entry<OutputTag<?>, List<Output<Object>>> entry : consumersBySide.entrySet()) {
            Output<Object> side = fork(entry.getValue());
            sides.put(entry.getKey(), side);
            main.add(new TimeOnlyOutput<>(side));
        }
        return new Outputs(fork(main), sides);
    }

    private Outputs timeless(Outputs outputs) {
        afterHead = outputs.main();
        return new Outputs(
                specializer.<Output<Object>>copyOf(TimelessOutput.class).create(afterHead), outputs.sides());
    }

    private Output<Object> link(StreamEdge edge, boolean onlyConsumer) {
        Output<Object> next = requireNonNull(inputByOperator.get(edge.consumer().id()));
        ExecutionConfig config = job.streams().config();
        TypeSerializer<?> serializer = config.serializerFor(edge.type());
        // Object reuse does not reach across a partitioning, which the user may count on to make a copy.
        boolean reused = config.isObjectReuseEnabled() && edge.partitioning() == Partitioning.Kind.FORWARD;
        if (serializer.isImmutableType()
                || (onlyConsumer && (reused || edge.producer().emitsFreshRecords()))) {
            return next;
        }
        return specializer.<Output<Object>>copyOf(CopyingOutput.class).create(serializer, next);
    }

    private Output<Object> fork(List<Output<Object>> outputs) {
        if (outputs.size() < 2) {
            return outputs.isEmpty() ? new NoOutput<>() : outputs.get(0);
        }
        int half = outputs.size() / 2;
        return specializer
                .<Output<Object>>copyOf(ForkOutput.class)
                .create(fork(outputs.subList(0, half)), fork(outputs.subList(half, outputs.size())));
    }

    /** Takes the chain's input, or, if it is a {@code TaskInput}, makes its own. */
    public Operator<Object, ?> head() {
        return operators.getFirst().operator();
    }

    public StateBackend stateOfHead() {
        return operators.getFirst().state();
    }

    /** The instance of one of the chain's operators. */
    public Output<Object> operator(StreamNode node) {
        return requireNonNull(inputByOperator.get(node.id()));
    }

    /** Where the records of an exchange that leads to this chain go. */
    public Output<Object> inputFor(StreamEdge edge) {
        return edge.second()
                ? specializer.<Output<Object>>copyOf(SecondInput.class).create(head())
                : head();
    }

    /** Upstream first. */
    Deque<ChainedOperator> operators() {
        return operators;
    }

    /** Each operator's accumulators by name, live. */
    public List<Map<String, Accumulator<?, ?>>> accumulators() {
        List<Map<String, Accumulator<?, ?>>> all = new ArrayList<>();
        for (ChainedOperator operator : operators) {
            all.add(operator.accumulators());
        }
        return all;
    }

    /** One for each of {@link JobVertex#operators}, in that order. Any thread may call this and the next. */
    public List<Vitals> vitals() {
        List<Vitals> all = new ArrayList<>();
        for (ChainedOperator operator : operators) {
            all.add(operator.vitals());
        }
        return all;
    }

    /** For each operator, the classes that are its alone. */
    public List<Set<String>> classNames() {
        return operators.stream().map(ChainedOperator::classNames).toList();
    }

    /** Adds the accumulators and the counts of dropped records as they are now. Closing adds them to the host's report. */
    public void addTotalsTo(JobReport report) {
        for (ChainedOperator operator : operators) {
            call(operator, chained -> chained.addTotalsTo(report));
        }
    }

    /** Where the input is sorted by key: tells the head that the keys it has had so far will not come again. */
    public void endKey() {
        operators.getFirst().endKey();
    }

    /** Tells the operators that the input has ended. They may still emit. */
    void finish() {
        for (ChainedOperator operator : operators) {
            call(operator, chained -> chained.operator().finish());
            if (afterHead != null) {
                afterHead.watermark(Long.MAX_VALUE);
                afterHead = null;
            }
        }
    }

    /** Closes all that was opened, whatever throws. */
    void close() throws Exception {
        Closer closer = new Closer();
        for (ChainedOperator operator : operators) {
            closer.close(() -> call(operator, ChainedOperator::close));
        }
        closer.rethrow();
    }

    static void call(ChainedOperator operator, Step step) {
        try {
            step.apply(operator);
        } catch (Throwable thrown) {
            throw operator.failure(thrown);
        }
    }

    interface Step {
        void apply(ChainedOperator operator) throws Exception;
    }
}
