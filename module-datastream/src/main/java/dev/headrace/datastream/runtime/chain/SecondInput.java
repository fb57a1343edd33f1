package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.spi.operator.Output;
import dev.headrace.datastream.spi.operator.TwoInputOperator;

/** The second input of an operator, as an output. A template. */
class SecondInput<T> implements Output<T> {
    private final TwoInputOperator<?, T, ?> operator;

    SecondInput(TwoInputOperator<?, T, ?> operator) {
        this.operator = operator;
    }

    @Override
    public void collect(T value, long timestamp) {
        operator.collectSecond(value, timestamp);
    }

    @Override
    public void watermark(long time) {
        operator.watermark(time);
    }

    @Override
    public void idle(boolean idle) {
        operator.idle(idle);
    }
}
