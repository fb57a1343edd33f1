package dev.headrace.datastream.accumulators;

/** The greatest long added. */
public class LongMaximum implements SimpleAccumulator<Long> {
    private static final long serialVersionUID = 1L;

    private long greatest = Long.MIN_VALUE;

    public LongMaximum() {}

    public LongMaximum(long initial) {
        greatest = initial;
    }

    public void add(long value) {
        greatest = Math.max(greatest, value);
    }

    @Override
    public void add(Long value) {
        add(value.longValue());
    }

    public long getLocalValuePrimitive() {
        return greatest;
    }

    @Override
    public Long getLocalValue() {
        return greatest;
    }

    @Override
    public void resetLocal() {
        greatest = Long.MIN_VALUE;
    }

    @Override
    public void merge(Accumulator<Long, Long> other) {
        add(other.getLocalValue());
    }

    @Override
    public LongMaximum clone() {
        return new LongMaximum(greatest);
    }

    @Override
    public String toString() {
        return "LongMaximum " + greatest;
    }
}
