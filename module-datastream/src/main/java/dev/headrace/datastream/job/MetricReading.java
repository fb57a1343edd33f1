package dev.headrace.datastream.job;

import java.util.Map;

/**
 * The value of a metric that a function has added to its group. Gauges appear if they give a number or a boolean.
 *
 * @param name the groups below the operator's and the metric's name, joined by dots
 * @param labels the groups that were added with a key and a value, which are not part of the name
 * @param value a gauge's value, and otherwise the count
 * @param details a meter's {@code rate}; a histogram's {@code min}, {@code mean}, {@code p50}, {@code p95}, {@code p99}
 *     and {@code max}
 */
public record MetricReading(
        String name, Map<String, String> labels, Kind kind, double value, Map<String, Double> details) {
    public MetricReading {
        labels = Map.copyOf(labels);
        details = Map.copyOf(details);
    }

    public enum Kind {
        COUNTER,
        GAUGE,
        METER,
        HISTOGRAM
    }
}
