package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.datastream.spi.support.Boxes;

/** Applies a {@link MapFunction}. */
public final class MapOperator<IN, OUT> extends Operator<IN, OUT> {
    private final MapFunction<IN, OUT> function;

    MapOperator(OperatorContext<OUT> context, MapFunction<IN, OUT> function) {
        super(context);
        this.function = context.manage(function);
    }

    public static <IN, OUT> Recipe<Operator<IN, OUT>> recipe(MapFunction<IN, OUT> function) {
        return Recipe.of(MapOperator.class, function);
    }

    @Override
    public void collect(IN value, long timestamp) {
        try {
            forward(function.map(value), timestamp);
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
        try {
            forward(function.map(Boxes.fresh(value)), timestamp);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    private void forward(OUT result, long timestamp) {
        if (result instanceof Long number) {
            output.collectLong(number, timestamp);
        } else {
            output.collect(result, timestamp);
        }
    }
}
