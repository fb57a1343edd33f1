package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.functions.CoMapFunction;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TwoInputOperator;

/** Applies a {@link CoMapFunction}. */
public class CoMapOperator<IN1, IN2, OUT> extends TwoInputOperator<IN1, IN2, OUT> {
    private final CoMapFunction<IN1, IN2, OUT> function;

    CoMapOperator(OperatorContext<OUT> context, CoMapFunction<IN1, IN2, OUT> function) {
        super(context);
        this.function = context.manage(function);
    }

    @Override
    protected void process(IN1 value, long timestamp) throws Exception {
        output.collect(function.map1(value), timestamp);
    }

    @Override
    protected void processSecond(IN2 value, long timestamp) throws Exception {
        output.collect(function.map2(value), timestamp);
    }
}
