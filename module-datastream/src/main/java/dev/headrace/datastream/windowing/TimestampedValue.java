package dev.headrace.datastream.windowing;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.spi.support.Times;

/** A record with its timestamp, as an {@link Evictor} sees it. */
public final class TimestampedValue<T> {
    private final T value;
    private final long timestamp;

    public TimestampedValue(T value) {
        this(value, TimestampAssigner.NO_TIMESTAMP);
    }

    public TimestampedValue(T value, long timestamp) {
        this.value = value;
        this.timestamp = timestamp;
    }

    public T getValue() {
        return value;
    }

    /** Throws if the record has none. */
    public long getTimestamp() {
        return Times.require(timestamp);
    }

    public boolean hasTimestamp() {
        return timestamp != TimestampAssigner.NO_TIMESTAMP;
    }
}
