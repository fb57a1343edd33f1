package dev.headrace.datastream.accumulators;

/** The greatest long added. */
public class LongMaximum extends LongAccumulator {
    private static final long serialVersionUID = 1L;

    public LongMaximum() {
        super(Long.MIN_VALUE);
    }

    public LongMaximum(long initial) {
        this();
        current = initial;
    }

    @Override
    public void add(long value) {
        current = Math.max(current, value);
    }

    @Override
    public LongMaximum clone() {
        return new LongMaximum(current);
    }
}
