package dev.headrace.datastream.accumulators;

/** The least double added. */
public class DoubleMinimum extends DoubleAccumulator {
    private static final long serialVersionUID = 1L;

    public DoubleMinimum() {
        super(Double.POSITIVE_INFINITY);
    }

    public DoubleMinimum(double initial) {
        this();
        current = initial;
    }

    @Override
    public void add(double value) {
        current = Math.min(current, value);
    }

    @Override
    public DoubleMinimum clone() {
        return new DoubleMinimum(current);
    }
}
