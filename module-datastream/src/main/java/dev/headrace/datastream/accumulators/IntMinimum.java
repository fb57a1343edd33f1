package dev.headrace.datastream.accumulators;

/** The least int added. */
public class IntMinimum extends IntAccumulator {
    private static final long serialVersionUID = 1L;

    public IntMinimum() {
        super(Integer.MAX_VALUE);
    }

    public IntMinimum(int initial) {
        this();
        current = initial;
    }

    @Override
    public void add(int value) {
        current = Math.min(current, value);
    }

    @Override
    public IntMinimum clone() {
        return new IntMinimum(current);
    }
}
