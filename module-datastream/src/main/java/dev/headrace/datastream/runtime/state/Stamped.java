package dev.headrace.datastream.runtime.state;

/** A value with a time to live, and when that time last began. */
final class Stamped<T> {
    T value;
    long since;

    Stamped(T value, long since) {
        this.value = value;
        this.since = since;
    }
}
