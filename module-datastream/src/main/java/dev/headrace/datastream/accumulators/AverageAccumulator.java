package dev.headrace.datastream.accumulators;

/** The mean of what was added, or 0 if nothing was. */
public class AverageAccumulator implements SimpleAccumulator<Double> {
    private static final long serialVersionUID = 1L;

    private double sum;
    private long count;

    public AverageAccumulator() {}

    public void add(double value) {
        sum += value;
        count++;
    }

    public void add(long value) {
        add((double) value);
    }

    public void add(int value) {
        add((double) value);
    }

    @Override
    public void add(Double value) {
        add(value.doubleValue());
    }

    @Override
    public Double getLocalValue() {
        return count == 0 ? 0 : sum / count;
    }

    @Override
    public void resetLocal() {
        sum = 0;
        count = 0;
    }

    @Override
    public void merge(Accumulator<Double, Double> other) {
        if (!(other instanceof AverageAccumulator average)) {
            throw new IllegalArgumentException("An average can be merged only with another, not with " + other + ".");
        }
        sum += average.sum;
        count += average.count;
    }

    @Override
    public AverageAccumulator clone() {
        AverageAccumulator copy = new AverageAccumulator();
        copy.merge(this);
        return copy;
    }

    @Override
    public String toString() {
        return "AverageAccumulator " + getLocalValue() + " of " + count;
    }
}
