package dev.headrace.datastream.accumulators;

/** A sum of longs. */
public class LongCounter implements SimpleAccumulator<Long> {
    private static final long serialVersionUID = 1L;

    private long sum;

    public LongCounter() {}

    public LongCounter(long initial) {
        sum = initial;
    }

    public void add(long value) {
        sum += value;
    }

    @Override
    public void add(Long value) {
        sum += value;
    }

    public long getLocalValuePrimitive() {
        return sum;
    }

    @Override
    public Long getLocalValue() {
        return sum;
    }

    @Override
    public void resetLocal() {
        sum = 0;
    }

    @Override
    public void merge(Accumulator<Long, Long> other) {
        add(other.getLocalValue());
    }

    @Override
    public LongCounter clone() {
        return new LongCounter(sum);
    }

    @Override
    public String toString() {
        return "LongCounter " + sum;
    }
}
