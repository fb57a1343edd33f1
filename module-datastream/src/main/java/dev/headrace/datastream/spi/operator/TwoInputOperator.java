package dev.headrace.datastream.spi.operator;

/**
 * An operator with a second input, which always heads its chain. Records of the first come to {@link #process}. Time
 * comes combined over both.
 */
public abstract class TwoInputOperator<FIRST, SECOND, OUT> extends Operator<FIRST, OUT> {
    protected TwoInputOperator(OperatorContext<OUT> context) {
        super(context);
    }

    protected abstract void processSecond(SECOND value, long timestamp) throws Exception;

    /** How the chain calls {@link #processSecond}. */
    public void collectSecond(SECOND value, long timestamp) {
        try {
            processSecond(value, timestamp);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }
}
