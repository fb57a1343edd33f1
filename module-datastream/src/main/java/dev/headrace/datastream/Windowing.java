package dev.headrace.datastream;

import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.graph.WindowChoice;
import dev.headrace.datastream.spi.plan.FoldPlan;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.datastream.spi.plan.WindowCall;
import dev.headrace.datastream.windowing.CountEvictor;
import dev.headrace.datastream.windowing.CountTrigger;
import dev.headrace.datastream.windowing.PurgingTrigger;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;

/** Adds the window operator for every kind of windowed stream. */
final class Windowing<T, K, W extends Window> {
    final KeyedStream<T, K> stream;
    final WindowChoice<T, K, W> plan;
    private final boolean parallel;

    Windowing(KeyedStream<T, K> stream, WindowAssigner<? super T, W> assigner, boolean parallel) {
        this.stream = stream;
        this.parallel = parallel;
        plan = new WindowChoice<>(stream.key(), stream.getType(), assigner);
    }

    static <T, W extends Window> Windowing<T, Integer, W> withoutKeys(
            DataStream<T> stream, WindowAssigner<? super T, W> assigner) {
        return new Windowing<>(stream.keyBy(new OneKey<>(), Types.INT), assigner, false);
    }

    Windowing<T, K, W> everyCount(long size) {
        plan.setTrigger(PurgingTrigger.of(CountTrigger.of(size)));
        return this;
    }

    Windowing<T, K, W> lastCount(long size, long slide) {
        if (size <= 0) {
            throw new IllegalArgumentException("A window's count must be at least 1, not " + size + ".");
        }
        plan.setEvictor(CountEvictor.of(size));
        plan.setTrigger(CountTrigger.of(slide));
        return this;
    }

    <ACC> TypeInformation<ACC> accumulatorType(AggregateFunction<T, ACC, ?> function) {
        return TypeExtractor.getTypeArgument(function, AggregateFunction.class, 1, stream.getType());
    }

    <R> TypeInformation<R> resultType(AggregateFunction<T, ?, R> function) {
        return TypeExtractor.getOutputType(function, AggregateFunction.class, 2, stream.getType());
    }

    <R> SingleOutputStreamOperator<R> fold(FoldPlan<T, R> fold, TypeInformation<R> type) {
        return add(plan.folding(fold), type);
    }

    <V, R> SingleOutputStreamOperator<R> fold(
            FoldPlan<T, V> fold, WindowCall<K, W, V, R> call, TypeInformation<R> type) {
        return add(plan.folding(fold, call), type);
    }

    <R> SingleOutputStreamOperator<R> buffer(WindowCall<K, W, T, R> call, TypeInformation<R> type) {
        return add(plan.buffering(call), type);
    }

    private <R> SingleOutputStreamOperator<R> add(OperatorPlan<T, R> operator, TypeInformation<R> type) {
        SingleOutputStreamOperator<R> results = stream.transform("Window", type, operator);
        return parallel ? results : results.forceNonParallel();
    }

    private static final class OneKey<T> implements KeySelector<T, Integer> {
        private static final long serialVersionUID = 1L;

        @Override
        public Integer getKey(T value) {
            return 0;
        }
    }
}
