package dev.headrace.datastream.accumulators;

import java.util.Arrays;
import java.util.stream.LongStream;

/** The values of a {@link Histogram} at one moment. Of no values, the extremes are 0 and the other figures NaN. */
public final class HistogramStatistics {
    private final long[] sorted;

    public HistogramStatistics(LongStream values) {
        sorted = values.sorted().toArray();
    }

    /** For a quantile from 0 to 1, the value of rank {@code quantile * (size + 1)}, interpolated between its neighbours. */
    public double getQuantile(double quantile) {
        if (!(quantile >= 0 && quantile <= 1)) {
            throw new IllegalArgumentException("A quantile is from 0 to 1, such as 0.99, not " + quantile + ".");
        }
        if (sorted.length == 0) {
            return Double.NaN;
        }
        double position = Math.max(0, Math.min(sorted.length - 1, quantile * (sorted.length + 1) - 1));
        double below = (double) sorted[(int) position];
        double above = (double) sorted[(int) Math.ceil(position)];
        return below + position % 1 * (above - below);
    }

    /** In ascending order. */
    public long[] getValues() {
        return sorted.clone();
    }

    public int size() {
        return sorted.length;
    }

    public double getMean() {
        return Arrays.stream(sorted).asDoubleStream().average().orElse(Double.NaN);
    }

    /** That of a sample, which divides by one less than the size. */
    public double getStdDev() {
        if (sorted.length == 0) {
            return Double.NaN;
        }
        double mean = getMean();
        double squares = Arrays.stream(sorted)
                .asDoubleStream()
                .map(value -> (value - mean) * (value - mean))
                .sum();
        return Math.sqrt(squares / Math.max(1, sorted.length - 1));
    }

    public long getMax() {
        return sorted.length == 0 ? 0 : sorted[sorted.length - 1];
    }

    public long getMin() {
        return sorted.length == 0 ? 0 : sorted[0];
    }
}
