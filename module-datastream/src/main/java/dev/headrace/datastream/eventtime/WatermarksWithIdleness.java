package dev.headrace.datastream.eventtime;

import java.time.Duration;

/** Another generator's watermarks, and idleness from when no record has come for a while until the next does. */
public class WatermarksWithIdleness<T> implements WatermarkGenerator<T> {
    private final WatermarkGenerator<T> watermarks;
    private final Duration timeout;
    private final RelativeClock clock;
    // The clock is read per interval, not per record.
    private boolean recordSeen = true;
    private long quietSince;
    private boolean idle;

    public WatermarksWithIdleness(WatermarkGenerator<T> watermarks, Duration idleTimeout, RelativeClock clock) {
        this.watermarks = watermarks;
        this.clock = clock;
        timeout = checked(idleTimeout);
    }

    static Duration checked(Duration idleTimeout) {
        if (idleTimeout.isNegative() || idleTimeout.isZero()) {
            throw new IllegalArgumentException("The idle time-out must be above zero, not " + idleTimeout + ".");
        }
        return idleTimeout;
    }

    @Override
    public void onEvent(T event, long eventTimestamp, WatermarkOutput output) {
        recordSeen = true;
        if (idle) {
            idle = false;
            output.markActive();
        }
        watermarks.onEvent(event, eventTimestamp, output);
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
        if (idle) {
            return;
        }
        watermarks.onPeriodicEmit(output);
        long now = clock.relativeTimeNanos();
        if (recordSeen) {
            recordSeen = false;
            quietSince = now;
        } else if (Duration.ofNanos(now - quietSince).compareTo(timeout) > 0) {
            idle = true;
            output.markIdle();
        }
    }
}
