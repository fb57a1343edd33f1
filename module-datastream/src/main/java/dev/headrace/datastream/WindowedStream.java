package dev.headrace.datastream;

import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.operators.fold.AggregateFold;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.runtime.operators.fold.ReduceFold;
import dev.headrace.datastream.runtime.operators.fold.SumFold;
import dev.headrace.datastream.runtime.operators.window.TumblingFoldOperator;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;

/**
 * A keyed stream cut into windows. Each window gives one result for each of its keys when the watermark passes its
 * end, stamped with its last millisecond. A record whose window has fired is dropped, and counted in the job's result.
 */
public final class WindowedStream<T, K, W extends Window> {
    private final KeyedStream<T, K> stream;
    private final WindowAssigner<? super T, W> assigner;

    WindowedStream(KeyedStream<T, K> stream, WindowAssigner<? super T, W> assigner) {
        this.stream = stream;
        this.assigner = assigner;
    }

    public <ACC, R> SingleOutputStreamOperator<R> aggregate(AggregateFunction<T, ACC, R> function) {
        return fold(
                TypeExtractor.getOutputType(function, AggregateFunction.class, 2, stream.getType()),
                AggregateFold.recipe(function));
    }

    public SingleOutputStreamOperator<T> reduce(ReduceFunction<T> function) {
        return fold(stream.getType(), ReduceFold.recipe(function));
    }

    /** See {@link KeyedStream#sum(int)}. */
    public SingleOutputStreamOperator<T> sum(int position) {
        return sum(FieldPaths.at(stream.getType(), position));
    }

    /** See {@link KeyedStream#sum(String)}. */
    public SingleOutputStreamOperator<T> sum(String field) {
        return fold(stream.getType(), SumFold.recipe(stream.getType(), field));
    }

    private <R> SingleOutputStreamOperator<R> fold(TypeInformation<R> type, Recipe<Fold<T, ?, R>> fold) {
        return stream.transform(
                "Window",
                type,
                TumblingFoldOperator.recipe(
                        stream.getKeySelector(), stream.getKeyType(), (TumblingEventTimeWindows) assigner, fold));
    }
}
