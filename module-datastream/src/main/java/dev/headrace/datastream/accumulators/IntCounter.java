package dev.headrace.datastream.accumulators;

/** A sum of ints. */
public class IntCounter extends IntAccumulator {
    private static final long serialVersionUID = 1L;

    public IntCounter() {
        super(0);
    }

    public IntCounter(int initial) {
        this();
        current = initial;
    }

    @Override
    public void add(int value) {
        current += value;
    }

    @Override
    public IntCounter clone() {
        return new IntCounter(current);
    }
}
