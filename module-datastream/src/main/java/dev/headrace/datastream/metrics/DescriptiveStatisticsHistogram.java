package dev.headrace.datastream.metrics;

import dev.headrace.datastream.accumulators.Histogram;
import dev.headrace.datastream.accumulators.HistogramStatistics;
import java.util.Arrays;

/** A histogram for a metric group, whose statistics cover the latest values only, so that its memory is bounded. */
public class DescriptiveStatisticsHistogram extends Histogram {
    private static final long serialVersionUID = 1L;

    private final long[] latest;
    private long count;

    public DescriptiveStatisticsHistogram(int windowSize) {
        if (windowSize <= 0) {
            throw new IllegalArgumentException("A histogram must keep at least 1 value, not " + windowSize + ".");
        }
        latest = new long[windowSize];
    }

    @Override
    public void update(long value) {
        latest[(int) (count++ % latest.length)] = value;
    }

    @Override
    public long getCount() {
        return count;
    }

    @Override
    public HistogramStatistics getStatistics() {
        return new HistogramStatistics(Arrays.stream(latest).limit(count));
    }
}
