package dev.headrace.datastream.metrics;

/** A value that is worked out when it is asked for. */
@FunctionalInterface
public interface Gauge<T> {
    T getValue();
}
