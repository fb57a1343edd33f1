package dev.headrace.datastream;

import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.spi.plan.FoldPlan;
import dev.headrace.datastream.spi.plan.ProcessCall;
import dev.headrace.datastream.spi.plan.WindowCall;
import dev.headrace.datastream.windowing.Evictor;
import dev.headrace.datastream.windowing.ProcessWindowFunction;
import dev.headrace.datastream.windowing.Trigger;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowFunction;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.time.Duration;

/**
 * A keyed stream cut into windows. By default each window gives one result for each of its keys when time passes its
 * end, stamped with its last millisecond. A record that comes too late for all its windows goes to the late output, or
 * else is dropped and counted in the job's result.
 */
public final class WindowedStream<T, K, W extends Window> implements FieldAggregations<T> {
    final Windowing<T, K, W> windows;

    WindowedStream(Windowing<T, K, W> windows) {
        this.windows = windows;
    }

    public StreamExecutionEnvironment getExecutionEnvironment() {
        return windows.stream.environment;
    }

    @Override
    public TypeInformation<T> getInputType() {
        return windows.stream.getType();
    }

    /** Replaces the assigner's trigger, so the windows fire at their end only if this one says so. */
    public WindowedStream<T, K, W> trigger(Trigger<? super T, ? super W> trigger) {
        windows.plan.setTrigger(trigger);
        return this;
    }

    public WindowedStream<T, K, W> evictor(Evictor<? super T, ? super W> evictor) {
        windows.plan.setEvictor(evictor);
        return this;
    }

    /** Keeps event-time windows for this long after their end. By default, each record that they then take fires them again. */
    public WindowedStream<T, K, W> allowedLateness(Duration lateness) {
        windows.plan.setLateness(lateness);
        return this;
    }

    /** Sends records that are too late to a side output of the windows' result. */
    public WindowedStream<T, K, W> sideOutputLateData(OutputTag<T> tag) {
        windows.plan.setLateOutput(tag);
        return this;
    }

    public SingleOutputStreamOperator<T> reduce(ReduceFunction<T> reduce) {
        return windows.fold(new FoldPlan.Reduce<>(reduce, getInputType()), getInputType());
    }

    /** The function gets the reduction as its only element. */
    public <R> SingleOutputStreamOperator<R> reduce(ReduceFunction<T> reduce, WindowFunction<T, R, K, W> function) {
        return reduce(reduce, function, TypeExtractor.getOutputType(function, WindowFunction.class, 1, getInputType()));
    }

    public <R> SingleOutputStreamOperator<R> reduce(
            ReduceFunction<T> reduce, WindowFunction<T, R, K, W> function, TypeInformation<R> type) {
        return windows.fold(new FoldPlan.Reduce<>(reduce, getInputType()), new WindowCall.Apply<>(function), type);
    }

    /** The function gets the reduction as its only element. */
    public <R> SingleOutputStreamOperator<R> reduce(
            ReduceFunction<T> reduce, ProcessWindowFunction<T, R, K, W> function) {
        return reduce(
                reduce,
                function,
                TypeExtractor.getOutputType(function, ProcessWindowFunction.class, 1, getInputType()));
    }

    public <R> SingleOutputStreamOperator<R> reduce(
            ReduceFunction<T> reduce, ProcessWindowFunction<T, R, K, W> function, TypeInformation<R> type) {
        return windows.fold(new FoldPlan.Reduce<>(reduce, getInputType()), new ProcessCall<>(function), type);
    }

    public <ACC, R> SingleOutputStreamOperator<R> aggregate(AggregateFunction<T, ACC, R> aggregate) {
        return aggregate(aggregate, windows.accumulatorType(aggregate), windows.resultType(aggregate));
    }

    public <ACC, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<T, ACC, R> aggregate, TypeInformation<ACC> accumulatorType, TypeInformation<R> type) {
        return windows.fold(new FoldPlan.Aggregate<>(aggregate, accumulatorType), type);
    }

    /** The function gets the aggregate's result as its only element. */
    public <ACC, V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<T, ACC, V> aggregate, WindowFunction<V, R, K, W> function) {
        TypeInformation<V> aggregateType = windows.resultType(aggregate);
        TypeInformation<R> type = TypeExtractor.getOutputType(function, WindowFunction.class, 1, aggregateType);
        return aggregate(aggregate, function, windows.accumulatorType(aggregate), type);
    }

    public <ACC, V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<T, ACC, V> aggregate,
            WindowFunction<V, R, K, W> function,
            TypeInformation<ACC> accumulatorType,
            TypeInformation<R> type) {
        return windows.fold(
                new FoldPlan.Aggregate<>(aggregate, accumulatorType), new WindowCall.Apply<>(function), type);
    }

    /** The function gets the aggregate's result as its only element. */
    public <ACC, V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<T, ACC, V> aggregate, ProcessWindowFunction<V, R, K, W> function) {
        TypeInformation<V> aggregateType = windows.resultType(aggregate);
        TypeInformation<R> type = TypeExtractor.getOutputType(function, ProcessWindowFunction.class, 1, aggregateType);
        return aggregate(aggregate, function, windows.accumulatorType(aggregate), aggregateType, type);
    }

    public <ACC, V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<T, ACC, V> aggregate,
            ProcessWindowFunction<V, R, K, W> function,
            TypeInformation<ACC> accumulatorType,
            TypeInformation<V> aggregateType,
            TypeInformation<R> type) {
        return windows.fold(new FoldPlan.Aggregate<>(aggregate, accumulatorType), new ProcessCall<>(function), type);
    }

    /** Keeps all of a window's records until it fires. */
    public <R> SingleOutputStreamOperator<R> apply(WindowFunction<T, R, K, W> function) {
        return apply(function, TypeExtractor.getOutputType(function, WindowFunction.class, 1, getInputType()));
    }

    public <R> SingleOutputStreamOperator<R> apply(WindowFunction<T, R, K, W> function, TypeInformation<R> type) {
        return windows.buffer(new WindowCall.Apply<>(function), type);
    }

    /** Keeps all of a window's records until it fires. */
    public <R> SingleOutputStreamOperator<R> process(ProcessWindowFunction<T, R, K, W> function) {
        return process(function, TypeExtractor.getOutputType(function, ProcessWindowFunction.class, 1, getInputType()));
    }

    public <R> SingleOutputStreamOperator<R> process(
            ProcessWindowFunction<T, R, K, W> function, TypeInformation<R> type) {
        return windows.buffer(new ProcessCall<>(function), type);
    }
}
