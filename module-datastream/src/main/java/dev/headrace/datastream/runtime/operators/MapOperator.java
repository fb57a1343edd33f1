package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;

/** Applies a {@link MapFunction}. */
public class MapOperator<IN, OUT> extends Operator<IN, OUT> {
    private final MapFunction<IN, OUT> function;

    MapOperator(OperatorContext<OUT> context, MapFunction<IN, OUT> function) {
        super(context);
        this.function = context.manage(function);
    }

    @Override
    protected void process(IN value, long timestamp) throws Exception {
        output.collect(function.map(value), timestamp);
    }
}
