package dev.headrace.datastream.runtime.clock;

import dev.headrace.datastream.eventtime.TimestampAssigner;

/** Arithmetic on timestamps that stops at the ends of time instead of wrapping round. */
public final class Times {
    private Times() {}

    public static long plus(long time, long span) {
        long sum = time + span;
        if (((time ^ sum) & (span ^ sum)) < 0) {
            return span < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return sum;
    }

    /** Returns the timestamp, or throws if the record has none. */
    public static long require(long timestamp) {
        if (timestamp == TimestampAssigner.NO_TIMESTAMP) {
            throw new IllegalStateException(
                    "An event-time window, join or pattern got a record with no timestamp. Call assignTimestampsAndWatermarks(...) before it, with a strategy that has withTimestampAssigner(...).");
        }
        return timestamp;
    }
}
