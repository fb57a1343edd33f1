package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.accumulators.Histogram;
import dev.headrace.datastream.accumulators.HistogramStatistics;
import dev.headrace.datastream.job.MetricReading;
import dev.headrace.datastream.job.MetricReading.Kind;
import dev.headrace.datastream.metrics.Counter;
import dev.headrace.datastream.metrics.Gauge;
import dev.headrace.datastream.metrics.Meter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads users' metrics, on any thread, while their functions go on changing them. */
final class MetricReadings {
    // The statistics of a plain histogram take memory for every value that it has ever had.
    private static final long MOST_VALUES = 100_000;

    private MetricReadings() {}

    /** Null if the metric has no number to give just now. */
    static @Nullable MetricReading of(String name, Map<String, String> labels, Object metric) {
        try {
            if (metric instanceof Counter counter) {
                return new MetricReading(name, labels, Kind.COUNTER, (double) counter.getCount(), Map.of());
            }
            if (metric instanceof Meter meter) {
                return new MetricReading(
                        name, labels, Kind.METER, (double) meter.getCount(), Map.of("rate", meter.getRate()));
            }
            if (metric instanceof Histogram values) {
                return new MetricReading(name, labels, Kind.HISTOGRAM, (double) values.getCount(), detailsOf(values));
            }
            Object value = ((Gauge<?>) metric).getValue();
            Object figure = value instanceof Boolean flag ? Integer.valueOf(flag ? 1 : 0) : value;
            return figure instanceof Number number
                    ? new MetricReading(name, labels, Kind.GAUGE, number.doubleValue(), Map.of())
                    : null;
        } catch (Exception | LinkageError | AssertionError e) {
            System.getLogger("dev.headrace.datastream")
                    .log(System.Logger.Level.DEBUG, "The metric \"" + name + "\" cannot be read.", e);
            return null;
        }
    }

    private static Map<String, Double> detailsOf(Histogram histogram) {
        long count = histogram.getCount();
        if (count == 0 || (histogram.getClass() == Histogram.class && count > MOST_VALUES)) {
            return Map.of();
        }
        HistogramStatistics values = histogram.getStatistics();
        return Map.of(
                "min", (double) values.getMin(),
                "mean", values.getMean(),
                "p50", values.getQuantile(0.5),
                "p95", values.getQuantile(0.95),
                "p99", values.getQuantile(0.99),
                "max", (double) values.getMax());
    }
}
