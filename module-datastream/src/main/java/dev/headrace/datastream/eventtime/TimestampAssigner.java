package dev.headrace.datastream.eventtime;

/** Gives a record its event time, in milliseconds since the epoch. */
@FunctionalInterface
public interface TimestampAssigner<T> {
    long NO_TIMESTAMP = Long.MIN_VALUE;

    /** {@code recordTimestamp} is the time that the record had so far, or {@link #NO_TIMESTAMP}. */
    long extractTimestamp(T element, long recordTimestamp);
}
