package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.functions.CoFlatMapFunction;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.datastream.spi.operator.TwoInputOperator;

/** Applies a {@link CoFlatMapFunction}. */
public final class CoFlatMapOperator<IN1, IN2, OUT> extends TwoInputOperator<IN1, IN2, OUT> {
    private final CoFlatMapFunction<IN1, IN2, OUT> function;
    private final Emitter<OUT> out;

    CoFlatMapOperator(OperatorContext<OUT> context, CoFlatMapFunction<IN1, IN2, OUT> function, Emitter<OUT> out) {
        super(context);
        this.function = context.manage(function);
        this.out = out;
    }

    public static <IN1, OUT> Recipe<Operator<IN1, OUT>> recipe(CoFlatMapFunction<IN1, ?, OUT> function) {
        return Recipe.of(CoFlatMapOperator.class, function, Emitter.recipe());
    }

    @Override
    public void collect(IN1 value, long timestamp) {
        try {
            function.flatMap1(value, out.at(timestamp));
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void collectSecond(IN2 value, long timestamp) {
        try {
            function.flatMap2(value, out.at(timestamp));
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }
}
