package dev.headrace.datastream.spi.backend.handles;

/** A value with a time to live, and when that time last began. */
public final class Stamped<T> {
    public T value;
    public long since;

    public Stamped(T value, long since) {
        this.value = value;
        this.since = since;
    }
}
