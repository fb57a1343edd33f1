package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.FlatMapFunction;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.datastream.spi.support.Boxes;

/** Applies a {@link FlatMapFunction}, and is its collector. */
public final class FlatMapOperator<IN, OUT> extends Operator<IN, OUT> implements Collector<OUT> {
    private final FlatMapFunction<IN, OUT> function;
    private long currentTimestamp;

    FlatMapOperator(OperatorContext<OUT> context, FlatMapFunction<IN, OUT> function) {
        super(context);
        this.function = context.manage(function);
    }

    public static <IN, OUT> Recipe<Operator<IN, OUT>> recipe(FlatMapFunction<IN, OUT> function) {
        return Recipe.of(FlatMapOperator.class, function);
    }

    @Override
    public void collect(IN value, long timestamp) {
        currentTimestamp = timestamp;
        try {
            function.flatMap(value, this);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void collectLong(long value, long timestamp) {
        if (Boxes.isCached(value)) {
            super.collectLong(value, timestamp);
            return;
        }
        currentTimestamp = timestamp;
        try {
            function.flatMap(Boxes.fresh(value), this);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void collect(OUT result) {
        output.collect(result, currentTimestamp);
    }

    @Override
    public void close() {}
}
