package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.runtime.lookup.LookupJoinOperator;
import dev.headrace.datastream.runtime.operators.CoFlatMapOperator;
import dev.headrace.datastream.runtime.operators.CoMapOperator;
import dev.headrace.datastream.runtime.operators.FilterOperator;
import dev.headrace.datastream.runtime.operators.FlatMapOperator;
import dev.headrace.datastream.runtime.operators.KeyingOperator;
import dev.headrace.datastream.runtime.operators.MapOperator;
import dev.headrace.datastream.runtime.operators.async.AsyncOperator;
import dev.headrace.datastream.runtime.operators.evaluate.EvictingEvaluator;
import dev.headrace.datastream.runtime.operators.evaluate.FunctionEvaluator;
import dev.headrace.datastream.runtime.operators.evaluate.ResultEvaluator;
import dev.headrace.datastream.runtime.operators.fold.AggregateFold;
import dev.headrace.datastream.runtime.operators.fold.ExtremeFold;
import dev.headrace.datastream.runtime.operators.fold.ListFold;
import dev.headrace.datastream.runtime.operators.fold.ReduceFold;
import dev.headrace.datastream.runtime.operators.fold.RollingFoldOperator;
import dev.headrace.datastream.runtime.operators.fold.SumFold;
import dev.headrace.datastream.runtime.operators.join.IntervalJoinOperator;
import dev.headrace.datastream.runtime.operators.process.BroadcastProcessOperator;
import dev.headrace.datastream.runtime.operators.process.CoProcessOperator;
import dev.headrace.datastream.runtime.operators.process.KeyedBroadcastProcessOperator;
import dev.headrace.datastream.runtime.operators.process.KeyedCoProcessOperator;
import dev.headrace.datastream.runtime.operators.process.KeyedProcessOperator;
import dev.headrace.datastream.runtime.operators.process.ProcessOperator;
import dev.headrace.datastream.runtime.operators.sink.SinkOperator;
import dev.headrace.datastream.runtime.operators.source.SourceOperator;
import dev.headrace.datastream.runtime.operators.time.TimestampsOperator;
import dev.headrace.datastream.runtime.operators.window.AlignedOperator;
import dev.headrace.datastream.runtime.operators.window.CountOperator;
import dev.headrace.datastream.runtime.operators.window.EndOfInputOperator;
import dev.headrace.datastream.runtime.operators.window.MergingWindowsOperator;
import dev.headrace.datastream.runtime.operators.window.SeparateWindowsOperator;
import dev.headrace.datastream.runtime.operators.window.SessionOperator;
import dev.headrace.datastream.runtime.operators.window.SlicedWindows;
import dev.headrace.datastream.runtime.operators.window.WholeWindows;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.plan.EvaluationPlan;
import dev.headrace.datastream.spi.plan.FoldPlan;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.datastream.spi.plan.WindowPlan;
import dev.headrace.datastream.windowing.MergingWindowAssigner;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Makes the operator that a plan describes, and its parts, each of its own copy of the class. */
final class Operators {
    private final ChainedOperator context;

    private Operators(ChainedOperator context) {
        this.context = context;
    }

    /** {@code plan} is the subtask's own copy. */
    @SuppressWarnings("unchecked")
    static Operator<Object, ?> create(OperatorPlan<?, ?> plan, ChainedOperator context) throws Exception {
        return (Operator<Object, ?>) new Operators(context).operator(plan);
    }

    @SuppressWarnings("unchecked")
    private Object operator(OperatorPlan<?, ?> plan) throws Exception {
        if (plan instanceof OperatorPlan.Read<?> read) {
            return make(SourceOperator.class, read.source(), read.strategy());
        }
        if (plan instanceof OperatorPlan.Write<?> write) {
            return make(SinkOperator.class, write.sink());
        }
        if (plan instanceof OperatorPlan.AssignTime<?> time) {
            return make(TimestampsOperator.class, time.strategy());
        }
        if (plan instanceof OperatorPlan.Map<?, ?> map) {
            return make(MapOperator.class, map.function());
        }
        if (plan instanceof OperatorPlan.FlatMap<?, ?> map) {
            return make(FlatMapOperator.class, map.function());
        }
        if (plan instanceof OperatorPlan.Filter<?> filter) {
            return make(FilterOperator.class, filter.function());
        }
        if (plan instanceof OperatorPlan.WithKey<?, ?, ?> keyed) {
            return make(
                    KeyingOperator.class,
                    keyed.key().type(),
                    keyed.key().selector(),
                    keyed.second(),
                    operator(keyed.inner()),
                    keyed.inner() instanceof OperatorPlan.Custom);
        }
        if (plan instanceof OperatorPlan.RollingFold<?, ?> rolling) {
            return make(
                    RollingFoldOperator.class,
                    rolling.key().selector(),
                    rolling.key().type(),
                    fold(rolling.fold()));
        }
        if (plan instanceof WindowPlan<?, ?> windows) {
            return windows(windows);
        }
        if (plan instanceof OperatorPlan.CoMap<?, ?> map) {
            return make(CoMapOperator.class, map.function());
        }
        if (plan instanceof OperatorPlan.CoFlatMap<?, ?> map) {
            return make(CoFlatMapOperator.class, map.function());
        }
        if (plan instanceof OperatorPlan.PlainProcess<?, ?> process) {
            return make(ProcessOperator.class, process.function(), process.keyType());
        }
        if (plan instanceof OperatorPlan.CoProcess<?, ?> process) {
            return make(CoProcessOperator.class, process.function(), process.keyType());
        }
        if (plan instanceof OperatorPlan.KeyedProcess<?, ?, ?> process) {
            return make(KeyedProcessOperator.class, process.function(), process.keyType());
        }
        if (plan instanceof OperatorPlan.KeyedCoProcess<?, ?, ?> process) {
            return make(KeyedCoProcessOperator.class, process.function(), process.keyType());
        }
        if (plan instanceof OperatorPlan.BroadcastProcess<?, ?> process) {
            return make(BroadcastProcessOperator.class, process.function(), process.states());
        }
        if (plan instanceof OperatorPlan.KeyedBroadcastProcess<?, ?, ?> process) {
            return make(KeyedBroadcastProcessOperator.class, process.function(), process.keyType(), process.states());
        }
        if (plan instanceof OperatorPlan.IntervalJoin<?, ?, ?, ?> join) {
            return make(
                    IntervalJoinOperator.class,
                    join.keyType(),
                    join.left(),
                    join.right(),
                    join.lower(),
                    join.upper(),
                    join.function());
        }
        if (plan instanceof OperatorPlan.LookupJoin<?, ?, ?> join) {
            return make(LookupJoinOperator.class, join.table(), join.selector(), join.function(), join.leftOuter());
        }
        if (plan instanceof OperatorPlan.Async<?, ?> async) {
            return make(AsyncOperator.class, async.function(), async.settings(), async.inputType());
        }
        return context.custom(((OperatorPlan.Custom<?, Object>) plan).factory());
    }

    private Object windows(WindowPlan<?, ?> plan) {
        if (plan instanceof WindowPlan.Aligned<?, ?, ?, ?> w) {
            return make(AlignedOperator.class, w.key().selector(), w.eventTime(), w.late(), layout(w));
        }
        if (plan instanceof WindowPlan.Sessions<?, ?, ?, ?> w) {
            return make(
                    SessionOperator.class,
                    w.key().selector(),
                    w.key().type(),
                    w.eventTime(),
                    w.late(),
                    w.gap(),
                    fold(w.fold()),
                    evaluator(w.evaluation()));
        }
        if (plan instanceof WindowPlan.Counted<?, ?, ?, ?> w) {
            return make(
                    CountOperator.class,
                    w.key().selector(),
                    w.key().type(),
                    w.size(),
                    fold(w.fold()),
                    evaluator(w.evaluation()));
        }
        if (plan instanceof WindowPlan.WholeInput<?, ?, ?, ?> w) {
            return make(
                    EndOfInputOperator.class,
                    w.key().selector(),
                    w.key().type(),
                    fold(w.fold()),
                    evaluator(w.evaluation()));
        }
        var w = (WindowPlan.Triggered<?, ?, ?, ?, ?>) plan;
        Class<?> template = w.rules().assigner() instanceof MergingWindowAssigner<?, ?>
                ? MergingWindowsOperator.class
                : SeparateWindowsOperator.class;
        return make(
                template,
                w.key().selector(),
                w.key().type(),
                w.type(),
                w.rules(),
                fold(w.fold()),
                evaluator(w.evaluation()));
    }

    private Object layout(WindowPlan.Aligned<?, ?, ?, ?> w) {
        Object fold = fold(w.fold());
        Object evaluator = evaluator(w.evaluation());
        return w.sharesSlices()
                ? make(SlicedWindows.class, w.key().type(), w.grid(), w.eventTime(), fold, evaluator)
                : make(
                        WholeWindows.class,
                        w.key().type(),
                        w.type(),
                        w.grid(),
                        w.eventTime(),
                        w.lateness(),
                        fold,
                        evaluator);
    }

    private Object fold(FoldPlan<?, ?> plan) {
        if (plan instanceof FoldPlan.Reduce<?> reduce) {
            return make(ReduceFold.class, reduce.function(), reduce.type());
        }
        if (plan instanceof FoldPlan.Aggregate<?, ?, ?> aggregate) {
            return make(AggregateFold.class, aggregate.function(), aggregate.accumulatorType());
        }
        if (plan instanceof FoldPlan.Sum<?> sum) {
            return make(SumFold.class, sum.type(), sum.field());
        }
        if (plan instanceof FoldPlan.Extremum<?> extreme) {
            return make(ExtremeFold.class, extreme.type(), extreme.field(), extreme.greatest(), extreme.pick());
        }
        if (plan instanceof FoldPlan.Records<?> records) {
            return make(ListFold.class, records.type(), false, records.overlapping());
        }
        return make(ListFold.class, ((FoldPlan.TimestampedRecords<?>) plan).type(), true, false);
    }

    private Object evaluator(EvaluationPlan<?, ?, ?, ?> plan) {
        if (plan instanceof EvaluationPlan.Call<?, ?, ?, ?> call) {
            return make(FunctionEvaluator.class, call.keyType(), call.call(), call.folded(), call.merging());
        }
        if (plan instanceof EvaluationPlan.Evict<?, ?, ?, ?, ?> evict) {
            return make(
                    EvictingEvaluator.class,
                    evict.evictor(),
                    evict.type(),
                    fold(evict.fold()),
                    evaluator(evict.next()));
        }
        return make(ResultEvaluator.class);
    }

    /** Each of these constructors takes the context first. */
    private Object make(Class<?> template, @Nullable Object... arguments) {
        @Nullable Object[] all = new Object[arguments.length + 1];
        all[0] = context;
        System.arraycopy(arguments, 0, all, 1, arguments.length);
        return context.copyOf(MethodHandles.lookup(), template, all);
    }
}
