package dev.headrace.datastream.accumulators;

/** A sum of doubles. */
public class DoubleCounter implements SimpleAccumulator<Double> {
    private static final long serialVersionUID = 1L;

    private double sum = 0;

    public DoubleCounter() {}

    public DoubleCounter(double initial) {
        sum = initial;
    }

    public void add(double value) {
        sum = sum + value;
    }

    @Override
    public void add(Double value) {
        add(value.doubleValue());
    }

    public double getLocalValuePrimitive() {
        return sum;
    }

    @Override
    public Double getLocalValue() {
        return sum;
    }

    @Override
    public void resetLocal() {
        sum = 0;
    }

    @Override
    public void merge(Accumulator<Double, Double> other) {
        add(other.getLocalValue());
    }

    @Override
    public DoubleCounter clone() {
        return new DoubleCounter(sum);
    }

    @Override
    public String toString() {
        return "DoubleCounter " + sum;
    }
}
