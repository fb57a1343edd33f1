package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.functions.CoMapFunction;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.datastream.spi.operator.TwoInputOperator;

/** Applies a {@link CoMapFunction}. */
public final class CoMapOperator<IN1, IN2, OUT> extends TwoInputOperator<IN1, IN2, OUT> {
    private final CoMapFunction<IN1, IN2, OUT> function;

    CoMapOperator(OperatorContext<OUT> context, CoMapFunction<IN1, IN2, OUT> function) {
        super(context);
        this.function = context.manage(function);
    }

    public static <IN1, OUT> Recipe<Operator<IN1, OUT>> recipe(CoMapFunction<IN1, ?, OUT> function) {
        return Recipe.of(CoMapOperator.class, function);
    }

    @Override
    public void collect(IN1 value, long timestamp) {
        try {
            output.collect(function.map1(value), timestamp);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void collectSecond(IN2 value, long timestamp) {
        try {
            output.collect(function.map2(value), timestamp);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }
}
