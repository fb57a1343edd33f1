package dev.headrace.datastream.accumulators;

/** The greatest int added. */
public class IntMaximum extends IntAccumulator {
    private static final long serialVersionUID = 1L;

    public IntMaximum() {
        super(Integer.MIN_VALUE);
    }

    public IntMaximum(int initial) {
        this();
        current = initial;
    }

    @Override
    public void add(int value) {
        current = Math.max(current, value);
    }

    @Override
    public IntMaximum clone() {
        return new IntMaximum(current);
    }
}
