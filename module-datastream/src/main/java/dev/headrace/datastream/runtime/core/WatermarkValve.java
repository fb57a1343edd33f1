package dev.headrace.datastream.runtime.core;

import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.spi.operator.Output;
import java.util.Arrays;

/**
 * Combines the event time of several inputs, such as channels or splits, into one that follows the slowest.
 *
 * <p>An idle input does not count, nor does one that has come back behind the combined time, until it catches up. One
 * that has ended does not count either, so that it cannot end event time while the others are merely idle.
 */
public final class WatermarkValve {
    private final Output<?> output;
    private long[] times;
    private boolean[] idle;
    private long combined = Long.MIN_VALUE;
    private boolean allIdle;

    public WatermarkValve(int inputs, Output<?> output) {
        this.output = output;
        times = new long[inputs];
        idle = new boolean[inputs];
        Arrays.fill(times, Long.MIN_VALUE);
    }

    /** Adds an input, in the place of one that has ended if there is any but the first, and returns its index. */
    public int addInput() {
        int input = 1;
        while (input < times.length && times[input] != Long.MAX_VALUE) {
            input++;
        }
        if (input == times.length) {
            times = Arrays.copyOf(times, input + 1);
            idle = Arrays.copyOf(idle, input + 1);
        }
        times[input] = Long.MIN_VALUE;
        idle[input] = false;
        update();
        return input;
    }

    public void watermark(int input, long time) {
        if (time > times[input]) {
            times[input] = time;
            idle[input] = false;
            update();
        }
    }

    public void idle(int input, boolean nowIdle) {
        if (idle[input] != nowIdle) {
            idle[input] = nowIdle;
            update();
        }
    }

    /** The time that has been passed on. */
    public long current() {
        return combined;
    }

    private void update() {
        long slowestCounted = Long.MAX_VALUE;
        long fastestOpen = Long.MIN_VALUE;
        boolean open = false;
        boolean active = false;
        for (int i = 0; i < times.length; i++) {
            if (times[i] != Long.MAX_VALUE) {
                open = true;
                active |= !idle[i];
                fastestOpen = Math.max(fastestOpen, times[i]);
                if (!idle[i] && times[i] >= combined) {
                    slowestCounted = Math.min(slowestCounted, times[i]);
                }
            }
        }
        if (open && !active) {
            // Whichever input fell idle last, the result is the same.
            advance(fastestOpen);
            setIdle(true);
        } else {
            setIdle(false);
            if (!open || slowestCounted != Long.MAX_VALUE) {
                advance(slowestCounted);
            }
        }
    }

    private void advance(long time) {
        if (time > combined) {
            combined = time;
            output.watermark(time);
        }
    }

    private void setIdle(boolean nowIdle) {
        if (allIdle != nowIdle) {
            allIdle = nowIdle;
            output.idle(nowIdle);
        }
    }

    /** One input, as a watermark generator sees it. */
    public WatermarkOutput input(int input) {
        return new WatermarkOutput() {
            @Override
            public void emitWatermark(Watermark watermark) {
                watermark(input, watermark.getTimestamp());
            }

            @Override
            public void markIdle() {
                idle(input, true);
            }

            @Override
            public void markActive() {
                idle(input, false);
            }
        };
    }
}
