package dev.headrace.datastream.accumulators;

/** The greatest double added. */
public class DoubleMaximum extends DoubleAccumulator {
    private static final long serialVersionUID = 1L;

    public DoubleMaximum() {
        super(Double.NEGATIVE_INFINITY);
    }

    public DoubleMaximum(double initial) {
        this();
        current = initial;
    }

    @Override
    public void add(double value) {
        current = Math.max(current, value);
    }

    @Override
    public DoubleMaximum clone() {
        return new DoubleMaximum(current);
    }
}
