package dev.headrace.datastream.accumulators;

/** A sum of doubles. */
public class DoubleCounter extends DoubleAccumulator {
    private static final long serialVersionUID = 1L;

    public DoubleCounter() {
        super(0);
    }

    public DoubleCounter(double initial) {
        this();
        current = initial;
    }

    @Override
    public void add(double value) {
        current += value;
    }

    @Override
    public DoubleCounter clone() {
        return new DoubleCounter(current);
    }
}
