package dev.headrace.datastream.runtime.operators;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.FlatMapFunction;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;

/** Applies a {@link FlatMapFunction}, and is its collector. */
public class FlatMapOperator<IN, OUT> extends Operator<IN, OUT> implements Collector<OUT> {
    private final FlatMapFunction<IN, OUT> function;
    private long currentTimestamp;

    FlatMapOperator(OperatorContext<OUT> context, FlatMapFunction<IN, OUT> function) {
        super(context);
        this.function = context.manage(function);
    }

    @Override
    protected void process(IN value, long timestamp) throws Exception {
        currentTimestamp = timestamp;
        function.flatMap(value, this);
    }

    @Override
    public void collect(OUT result) {
        output.collect(result, currentTimestamp);
    }

    @Override
    public void close() {}
}
