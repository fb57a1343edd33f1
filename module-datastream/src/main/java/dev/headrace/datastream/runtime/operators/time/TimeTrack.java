package dev.headrace.datastream.runtime.operators.time;

import dev.headrace.datastream.eventtime.NoWatermarksGenerator;
import dev.headrace.datastream.eventtime.RelativeClock;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkGeneratorSupplier;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.eventtime.WatermarksWithIdleness;
import dev.headrace.datastream.spi.operator.Vitals;
import java.util.concurrent.TimeUnit;

/** The event time of one split or subtask: its generator, and what that generator has said. */
public final class TimeTrack<T> implements WatermarkOutput, WatermarkGeneratorSupplier.Context {
    private final WatermarkGenerator<T> generator;
    private final String kind;
    private final Object subject;
    private final RelativeClock clock;
    private final WatermarkOutput output;
    private long watermark = Long.MIN_VALUE;
    private boolean idle;
    private long checkedWatermark = Long.MIN_VALUE;
    private long standingSince;
    // As of the last tick. Unlike the clock of a split, this one also runs while it is read.
    private long tickedWatermark = Long.MIN_VALUE;
    private long movedNanos = System.nanoTime();
    // A strategy with no watermarks means to hold time back, and one with idleness has the cure already.
    private boolean mayWarn;

    TimeTrack(String kind, Object subject, WatermarkStrategy<T> strategy, RelativeClock clock, WatermarkOutput output) {
        this.kind = kind;
        this.subject = subject;
        this.clock = clock;
        this.output = output;
        standingSince = clock.relativeTimeMillis();
        generator = strategy.createWatermarkGenerator(this);
        mayWarn = !(generator instanceof NoWatermarksGenerator || generator instanceof WatermarksWithIdleness);
    }

    public WatermarkGenerator<T> generator() {
        return generator;
    }

    public long current() {
        return watermark;
    }

    public boolean isIdle() {
        return idle;
    }

    @Override
    public RelativeClock getInputActivityClock() {
        return clock;
    }

    @Override
    public void emitWatermark(Watermark next) {
        if (next.getTimestamp() > watermark) {
            watermark = next.getTimestamp();
            idle = false;
            output.emitWatermark(next);
        }
    }

    @Override
    public void markIdle() {
        idle = true;
        output.markIdle();
    }

    @Override
    public void markActive() {
        idle = false;
        output.markActive();
    }

    void ticked() {
        if (watermark != tickedWatermark) {
            tickedWatermark = watermark;
            movedNanos = System.nanoTime();
        }
    }

    /** Any thread may call this. */
    Vitals.Track describe() {
        long time = watermark;
        long still = time == tickedWatermark ? TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - movedNanos) : 0;
        return new Vitals.Track(kind, subject, time, idle, generator instanceof NoWatermarksGenerator, still);
    }

    /** Answers true once: when time has first stood still here for that long. */
    boolean hasJustStalled(long patienceMillis) {
        long now = clock.relativeTimeMillis();
        if (idle || watermark != checkedWatermark || watermark == Long.MAX_VALUE) {
            checkedWatermark = watermark;
            standingSince = now;
        } else if (mayWarn && now - standingSince >= patienceMillis) {
            mayWarn = false;
            return true;
        }
        return false;
    }

    @Override
    public String toString() {
        return kind + " " + subject
                + (watermark == Long.MIN_VALUE ? " (no watermark yet)" : " (watermark " + watermark + ")");
    }
}
