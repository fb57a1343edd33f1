package dev.headrace.datastream.accumulators;

/** The greatest double added. */
public class DoubleMaximum implements SimpleAccumulator<Double> {
    private static final long serialVersionUID = 1L;

    private double greatest = Double.NEGATIVE_INFINITY;

    public DoubleMaximum() {}

    public DoubleMaximum(double initial) {
        greatest = initial;
    }

    public void add(double value) {
        greatest = Math.max(greatest, value);
    }

    @Override
    public void add(Double value) {
        add(value.doubleValue());
    }

    public double getLocalValuePrimitive() {
        return greatest;
    }

    @Override
    public Double getLocalValue() {
        return greatest;
    }

    @Override
    public void resetLocal() {
        greatest = Double.NEGATIVE_INFINITY;
    }

    @Override
    public void merge(Accumulator<Double, Double> other) {
        add(other.getLocalValue());
    }

    @Override
    public DoubleMaximum clone() {
        return new DoubleMaximum(greatest);
    }

    @Override
    public String toString() {
        return "DoubleMaximum " + greatest;
    }
}
