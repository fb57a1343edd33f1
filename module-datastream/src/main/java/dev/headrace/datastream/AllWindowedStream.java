package dev.headrace.datastream;

import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.spi.plan.FoldPlan;
import dev.headrace.datastream.spi.plan.ProcessAllCall;
import dev.headrace.datastream.spi.plan.WindowCall;
import dev.headrace.datastream.windowing.AllWindowFunction;
import dev.headrace.datastream.windowing.Evictor;
import dev.headrace.datastream.windowing.ProcessAllWindowFunction;
import dev.headrace.datastream.windowing.Trigger;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.time.Duration;

/** A {@link WindowedStream} without keys. One subtask sees all its records. */
public final class AllWindowedStream<T, W extends Window> implements FieldAggregations<T> {
    final Windowing<T, Integer, W> windows;

    AllWindowedStream(Windowing<T, Integer, W> windows) {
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
    public AllWindowedStream<T, W> trigger(Trigger<? super T, ? super W> trigger) {
        windows.plan.setTrigger(trigger);
        return this;
    }

    public AllWindowedStream<T, W> evictor(Evictor<? super T, ? super W> evictor) {
        windows.plan.setEvictor(evictor);
        return this;
    }

    /** Keeps event-time windows for this long after their end. By default, each record that they then take fires them again. */
    public AllWindowedStream<T, W> allowedLateness(Duration lateness) {
        windows.plan.setLateness(lateness);
        return this;
    }

    /** Sends records that are too late to a side output of the windows' result. */
    public AllWindowedStream<T, W> sideOutputLateData(OutputTag<T> tag) {
        windows.plan.setLateOutput(tag);
        return this;
    }

    public SingleOutputStreamOperator<T> reduce(ReduceFunction<T> reduce) {
        return windows.fold(new FoldPlan.Reduce<>(reduce, getInputType()), getInputType());
    }

    /** The function gets the reduction as its only element. */
    public <R> SingleOutputStreamOperator<R> reduce(ReduceFunction<T> reduce, AllWindowFunction<T, R, W> function) {
        return reduce(
                reduce, function, TypeExtractor.getOutputType(function, AllWindowFunction.class, 1, getInputType()));
    }

    public <R> SingleOutputStreamOperator<R> reduce(
            ReduceFunction<T> reduce, AllWindowFunction<T, R, W> function, TypeInformation<R> type) {
        return windows.fold(new FoldPlan.Reduce<>(reduce, getInputType()), new WindowCall.ApplyAll<>(function), type);
    }

    /** The function gets the reduction as its only element. */
    public <R> SingleOutputStreamOperator<R> reduce(
            ReduceFunction<T> reduce, ProcessAllWindowFunction<T, R, W> function) {
        return reduce(
                reduce,
                function,
                TypeExtractor.getOutputType(function, ProcessAllWindowFunction.class, 1, getInputType()));
    }

    public <R> SingleOutputStreamOperator<R> reduce(
            ReduceFunction<T> reduce, ProcessAllWindowFunction<T, R, W> function, TypeInformation<R> type) {
        return windows.fold(new FoldPlan.Reduce<>(reduce, getInputType()), new ProcessAllCall<>(function), type);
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
            AggregateFunction<T, ACC, V> aggregate, AllWindowFunction<V, R, W> function) {
        TypeInformation<V> aggregateType = windows.resultType(aggregate);
        TypeInformation<R> type = TypeExtractor.getOutputType(function, AllWindowFunction.class, 1, aggregateType);
        return aggregate(aggregate, function, windows.accumulatorType(aggregate), type);
    }

    public <ACC, V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<T, ACC, V> aggregate,
            AllWindowFunction<V, R, W> function,
            TypeInformation<ACC> accumulatorType,
            TypeInformation<R> type) {
        return windows.fold(
                new FoldPlan.Aggregate<>(aggregate, accumulatorType), new WindowCall.ApplyAll<>(function), type);
    }

    /** The function gets the aggregate's result as its only element. */
    public <ACC, V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<T, ACC, V> aggregate, ProcessAllWindowFunction<V, R, W> function) {
        TypeInformation<V> aggregateType = windows.resultType(aggregate);
        TypeInformation<R> type =
                TypeExtractor.getOutputType(function, ProcessAllWindowFunction.class, 1, aggregateType);
        return aggregate(aggregate, function, windows.accumulatorType(aggregate), aggregateType, type);
    }

    public <ACC, V, R> SingleOutputStreamOperator<R> aggregate(
            AggregateFunction<T, ACC, V> aggregate,
            ProcessAllWindowFunction<V, R, W> function,
            TypeInformation<ACC> accumulatorType,
            TypeInformation<V> aggregateType,
            TypeInformation<R> type) {
        return windows.fold(new FoldPlan.Aggregate<>(aggregate, accumulatorType), new ProcessAllCall<>(function), type);
    }

    /** Keeps all of a window's records until it fires. */
    public <R> SingleOutputStreamOperator<R> apply(AllWindowFunction<T, R, W> function) {
        return apply(function, TypeExtractor.getOutputType(function, AllWindowFunction.class, 1, getInputType()));
    }

    public <R> SingleOutputStreamOperator<R> apply(AllWindowFunction<T, R, W> function, TypeInformation<R> type) {
        return windows.buffer(new WindowCall.ApplyAll<>(function), type);
    }

    /** Keeps all of a window's records until it fires. */
    public <R> SingleOutputStreamOperator<R> process(ProcessAllWindowFunction<T, R, W> function) {
        return process(
                function, TypeExtractor.getOutputType(function, ProcessAllWindowFunction.class, 1, getInputType()));
    }

    public <R> SingleOutputStreamOperator<R> process(
            ProcessAllWindowFunction<T, R, W> function, TypeInformation<R> type) {
        return windows.buffer(new ProcessAllCall<>(function), type);
    }
}
