package dev.headrace.datastream.eventtime;

import java.time.Duration;

/** Watermarks that trail the highest timestamp seen by a fixed time. */
public class BoundedOutOfOrdernessWatermarks<T> implements WatermarkGenerator<T> {
    // One more than the bound, since a record may still come exactly at the bound.
    private final long lag;
    private long highest;

    public BoundedOutOfOrdernessWatermarks(Duration maxOutOfOrderness) {
        lag = checked(maxOutOfOrderness).toMillis() + 1;
        highest = Long.MIN_VALUE + lag;
    }

    static Duration checked(Duration maxOutOfOrderness) {
        if (maxOutOfOrderness.isNegative()) {
            throw new IllegalArgumentException("The out-of-orderness must not be negative: " + maxOutOfOrderness + ".");
        }
        return maxOutOfOrderness;
    }

    @Override
    public void onEvent(T event, long eventTimestamp, WatermarkOutput output) {
        highest = Math.max(highest, eventTimestamp);
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
        output.emitWatermark(new Watermark(highest - lag));
    }
}
