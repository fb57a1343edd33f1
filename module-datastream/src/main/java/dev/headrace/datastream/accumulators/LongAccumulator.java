package dev.headrace.datastream.accumulators;

/** Holds its long unboxed. */
abstract class LongAccumulator extends NumberAccumulator<Long> {
    private static final long serialVersionUID = 1L;

    private final long empty;
    long current;

    LongAccumulator(long empty) {
        this.empty = empty;
        current = empty;
    }

    public abstract void add(long value);

    @Override
    public void add(Long value) {
        add(value.longValue());
    }

    public long getLocalValuePrimitive() {
        return current;
    }

    @Override
    public Long getLocalValue() {
        return current;
    }

    @Override
    public void resetLocal() {
        current = empty;
    }
}
