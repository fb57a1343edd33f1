package dev.headrace.datastream.accumulators;

/** Holds its int unboxed. */
abstract class IntAccumulator extends NumberAccumulator<Integer> {
    private static final long serialVersionUID = 1L;

    private final int empty;
    int current;

    IntAccumulator(int empty) {
        this.empty = empty;
        current = empty;
    }

    public abstract void add(int value);

    @Override
    public void add(Integer value) {
        add(value.intValue());
    }

    public int getLocalValuePrimitive() {
        return current;
    }

    @Override
    public Integer getLocalValue() {
        return current;
    }

    @Override
    public void resetLocal() {
        current = empty;
    }
}
