package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.functions.CoFlatMapFunction;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TwoInputOperator;

/** Applies a {@link CoFlatMapFunction}. */
public class CoFlatMapOperator<IN1, IN2, OUT> extends TwoInputOperator<IN1, IN2, OUT> {
    private final CoFlatMapFunction<IN1, IN2, OUT> function;
    private final Emitter<OUT> out;

    CoFlatMapOperator(OperatorContext<OUT> context, CoFlatMapFunction<IN1, IN2, OUT> function) {
        super(context);
        this.function = context.manage(function);
        out = Emitter.of(context);
    }

    @Override
    protected void process(IN1 value, long timestamp) throws Exception {
        function.flatMap1(value, out.at(timestamp));
    }

    @Override
    protected void processSecond(IN2 value, long timestamp) throws Exception {
        function.flatMap2(value, out.at(timestamp));
    }
}
