package dev.headrace.datastream.accumulators;

/** Holds its double unboxed. */
abstract class DoubleAccumulator extends NumberAccumulator<Double> {
    private static final long serialVersionUID = 1L;

    private final double empty;
    double current;

    DoubleAccumulator(double empty) {
        this.empty = empty;
        current = empty;
    }

    public abstract void add(double value);

    @Override
    public void add(Double value) {
        add(value.doubleValue());
    }

    public double getLocalValuePrimitive() {
        return current;
    }

    @Override
    public Double getLocalValue() {
        return current;
    }

    @Override
    public void resetLocal() {
        current = empty;
    }
}
