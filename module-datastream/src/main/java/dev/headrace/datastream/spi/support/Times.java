package dev.headrace.datastream.spi.support;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import java.util.concurrent.TimeUnit;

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

    /**
     * Whether a watermark is over a day past the clock, which one record with a wrong date can bring about. Such a watermark is
     * not restored, so that a job can recover from it.
     */
    public static boolean isFarAhead(long watermark) {
        return watermark > System.currentTimeMillis() + TimeUnit.DAYS.toMillis(1);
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
