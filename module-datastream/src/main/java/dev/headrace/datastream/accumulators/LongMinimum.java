package dev.headrace.datastream.accumulators;

/** The least long added. */
public class LongMinimum implements SimpleAccumulator<Long> {
    private static final long serialVersionUID = 1L;

    private long least = Long.MAX_VALUE;

    public LongMinimum() {}

    public LongMinimum(long initial) {
        least = initial;
    }

    public void add(long value) {
        least = Math.min(least, value);
    }

    @Override
    public void add(Long value) {
        add(value.longValue());
    }

    public long getLocalValuePrimitive() {
        return least;
    }

    @Override
    public Long getLocalValue() {
        return least;
    }

    @Override
    public void resetLocal() {
        least = Long.MAX_VALUE;
    }

    @Override
    public void merge(Accumulator<Long, Long> other) {
        add(other.getLocalValue());
    }

    @Override
    public LongMinimum clone() {
        return new LongMinimum(least);
    }

    @Override
    public String toString() {
        return "LongMinimum " + least;
    }
}
