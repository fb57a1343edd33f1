package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;

/** Applies a {@link FilterFunction}. */
public final class FilterOperator<T> extends Operator<T, T> {
    private final FilterFunction<T> function;

    FilterOperator(OperatorContext<T> context, FilterFunction<T> function) {
        super(context);
        this.function = context.manage(function);
    }

    public static <T> Recipe<Operator<T, T>> recipe(FilterFunction<T> function) {
        return Recipe.of(FilterOperator.class, function);
    }

    @Override
    public void collect(T value, long timestamp) {
        try {
            if (function.filter(value)) {
                output.collect(value, timestamp);
            }
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }
}
