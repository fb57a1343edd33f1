package dev.headrace.datastream.accumulators;

/** The least int added. */
public class IntMinimum implements SimpleAccumulator<Integer> {
    private static final long serialVersionUID = 1L;

    private int least = Integer.MAX_VALUE;

    public IntMinimum() {}

    public IntMinimum(int initial) {
        least = initial;
    }

    public void add(int value) {
        least = Math.min(least, value);
    }

    @Override
    public void add(Integer value) {
        add(value.intValue());
    }

    public int getLocalValuePrimitive() {
        return least;
    }

    @Override
    public Integer getLocalValue() {
        return least;
    }

    @Override
    public void resetLocal() {
        least = Integer.MAX_VALUE;
    }

    @Override
    public void merge(Accumulator<Integer, Integer> other) {
        add(other.getLocalValue());
    }

    @Override
    public IntMinimum clone() {
        return new IntMinimum(least);
    }

    @Override
    public String toString() {
        return "IntMinimum " + least;
    }
}
