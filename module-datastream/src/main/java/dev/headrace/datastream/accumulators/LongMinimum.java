package dev.headrace.datastream.accumulators;

/** The least long added. */
public class LongMinimum extends LongAccumulator {
    private static final long serialVersionUID = 1L;

    public LongMinimum() {
        super(Long.MAX_VALUE);
    }

    public LongMinimum(long initial) {
        this();
        current = initial;
    }

    @Override
    public void add(long value) {
        current = Math.min(current, value);
    }

    @Override
    public LongMinimum clone() {
        return new LongMinimum(current);
    }
}
