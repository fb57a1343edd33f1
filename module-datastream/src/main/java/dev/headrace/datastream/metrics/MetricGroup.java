package dev.headrace.datastream.metrics;

import dev.headrace.datastream.accumulators.Histogram;
import java.util.Map;

/**
 * The metrics of one operator's subtask, or a named part of them. A method that adds a metric returns it. A name keeps
 * its first metric: a later one still works for whoever holds it, and a warning is logged.
 */
public interface MetricGroup {
    /** The counter of this name, which is added if it is new. It is for one thread. */
    Counter counter(String name);

    <C extends Counter> C counter(String name, C counter);

    <T, G extends Gauge<T>> G gauge(String name, G gauge);

    <H extends Histogram> H histogram(String name, H histogram);

    <M extends Meter> M meter(String name, M meter);

    /** The group of this name within this one, which is added if it is new. */
    MetricGroup addGroup(String name);

    /** A group within a group, which also has the variable {@code <key>}. */
    MetricGroup addGroup(String key, String value);

    /** The names of the job and the operator, the subtask's index, and the names of the groups down to this one. */
    String[] getScopeComponents();

    /** Such as {@code <job_name>}, {@code <operator_name>} and {@code <subtask_index>}, with the brackets. */
    Map<String, String> getAllVariables();

    /** The scope and the name, joined by dots. */
    default String getMetricIdentifier(String name) {
        return String.join(".", getScopeComponents()) + "." + name;
    }
}
