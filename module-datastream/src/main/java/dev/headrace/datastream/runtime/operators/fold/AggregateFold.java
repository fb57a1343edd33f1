package dev.headrace.datastream.runtime.operators.fold;

import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import org.jspecify.annotations.Nullable;

/** An {@link AggregateFunction}. */
public final class AggregateFold<IN, ACC, OUT> implements Fold<IN, ACC, OUT> {
    private final AggregateFunction<IN, ACC, OUT> function;

    AggregateFold(OperatorContext<?> context, AggregateFunction<IN, ACC, OUT> function) {
        this.function = context.manage(function);
    }

    public static <IN, OUT> Recipe<Fold<IN, ?, OUT>> recipe(AggregateFunction<IN, ?, OUT> function) {
        return Recipe.of(AggregateFold.class, function);
    }

    @Override
    public ACC add(@Nullable ACC accumulator, IN value) {
        return function.add(value, accumulator == null ? function.createAccumulator() : accumulator);
    }

    @Override
    public OUT result(ACC accumulator) {
        return function.getResult(accumulator);
    }
}
