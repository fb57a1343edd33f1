package dev.headrace.datastream.spi.operator;

/**
 * An operator with a second input, which always heads its chain. Records of the first come to {@link #collect}. Time
 * comes combined over both.
 */
public abstract class TwoInputOperator<FIRST, SECOND, OUT> extends Operator<FIRST, OUT> {
    protected TwoInputOperator(OperatorContext<OUT> context) {
        super(context);
    }

    public abstract void collectSecond(SECOND value, long timestamp);
}
