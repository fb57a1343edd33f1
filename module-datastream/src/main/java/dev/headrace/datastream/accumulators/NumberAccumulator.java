package dev.headrace.datastream.accumulators;

/** One number, which takes in another accumulator's as it takes in any value. */
abstract class NumberAccumulator<T extends Number> implements SimpleAccumulator<T> {
    private static final long serialVersionUID = 1L;

    @Override
    public void merge(Accumulator<T, T> other) {
        add(other.getLocalValue());
    }

    @Override
    public abstract NumberAccumulator<T> clone();

    @Override
    public String toString() {
        return getClass().getSimpleName() + " " + getLocalValue();
    }
}
