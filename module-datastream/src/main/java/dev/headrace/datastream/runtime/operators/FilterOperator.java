package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;

/** Applies a {@link FilterFunction}. */
public class FilterOperator<T> extends Operator<T, T> {
    private final FilterFunction<T> function;

    FilterOperator(OperatorContext<T> context, FilterFunction<T> function) {
        super(context);
        this.function = context.manage(function);
    }

    @Override
    protected void process(T value, long timestamp) throws Exception {
        if (function.filter(value)) {
            output.collect(value, timestamp);
        }
    }
}
