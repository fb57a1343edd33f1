package dev.headrace.datastream.accumulators;

/** The greatest int added. */
public class IntMaximum implements SimpleAccumulator<Integer> {
    private static final long serialVersionUID = 1L;

    private int greatest = Integer.MIN_VALUE;

    public IntMaximum() {}

    public IntMaximum(int initial) {
        greatest = initial;
    }

    public void add(int value) {
        greatest = Math.max(greatest, value);
    }

    @Override
    public void add(Integer value) {
        add(value.intValue());
    }

    public int getLocalValuePrimitive() {
        return greatest;
    }

    @Override
    public Integer getLocalValue() {
        return greatest;
    }

    @Override
    public void resetLocal() {
        greatest = Integer.MIN_VALUE;
    }

    @Override
    public void merge(Accumulator<Integer, Integer> other) {
        add(other.getLocalValue());
    }

    @Override
    public IntMaximum clone() {
        return new IntMaximum(greatest);
    }

    @Override
    public String toString() {
        return "IntMaximum " + greatest;
    }
}
