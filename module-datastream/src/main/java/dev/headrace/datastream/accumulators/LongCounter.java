package dev.headrace.datastream.accumulators;

/** A sum of longs. */
public class LongCounter extends LongAccumulator {
    private static final long serialVersionUID = 1L;

    public LongCounter() {
        super(0);
    }

    public LongCounter(long initial) {
        this();
        current = initial;
    }

    @Override
    public void add(long value) {
        current += value;
    }

    @Override
    public LongCounter clone() {
        return new LongCounter(current);
    }
}
