package dev.headrace.datastream.accumulators;

/** A sum of ints. */
public class IntCounter implements SimpleAccumulator<Integer> {
    private static final long serialVersionUID = 1L;

    private int sum;

    public IntCounter() {}

    public IntCounter(int initial) {
        sum = initial;
    }

    public void add(int value) {
        sum += value;
    }

    @Override
    public void add(Integer value) {
        sum += value;
    }

    public int getLocalValuePrimitive() {
        return sum;
    }

    @Override
    public Integer getLocalValue() {
        return sum;
    }

    @Override
    public void resetLocal() {
        sum = 0;
    }

    @Override
    public void merge(Accumulator<Integer, Integer> other) {
        add(other.getLocalValue());
    }

    @Override
    public IntCounter clone() {
        return new IntCounter(sum);
    }

    @Override
    public String toString() {
        return "IntCounter " + sum;
    }
}
