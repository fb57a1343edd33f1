package dev.headrace.datastream.accumulators;

/** The least double added. */
public class DoubleMinimum implements SimpleAccumulator<Double> {
    private static final long serialVersionUID = 1L;

    private double least = Double.POSITIVE_INFINITY;

    public DoubleMinimum() {}

    public DoubleMinimum(double initial) {
        least = initial;
    }

    public void add(double value) {
        least = Math.min(least, value);
    }

    @Override
    public void add(Double value) {
        add(value.doubleValue());
    }

    public double getLocalValuePrimitive() {
        return least;
    }

    @Override
    public Double getLocalValue() {
        return least;
    }

    @Override
    public void resetLocal() {
        least = Double.POSITIVE_INFINITY;
    }

    @Override
    public void merge(Accumulator<Double, Double> other) {
        add(other.getLocalValue());
    }

    @Override
    public DoubleMinimum clone() {
        return new DoubleMinimum(least);
    }

    @Override
    public String toString() {
        return "DoubleMinimum " + least;
    }
}
