package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.eventtime.WatermarkAlignmentParams;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import java.util.Collection;

/** Pauses those of a subtask's splits that are too far ahead of the slowest in their group. */
final class Alignment {
    private final BuiltInContext<?> context;
    private final WatermarkAlignmentParams settings;
    private final Collection<? extends OpenSplit<?>> reading;
    private final WatermarkGroup group;
    private boolean joined;

    Alignment(
            BuiltInContext<?> context, WatermarkAlignmentParams settings, Collection<? extends OpenSplit<?>> reading) {
        this.context = context;
        this.settings = settings;
        this.reading = reading;
        group = context.watermarkGroup(settings.getWatermarkGroup());
    }

    /** Compares now, and from now on at the interval. */
    void start() {
        compare();
        var unused = context.mailbox().schedule(settings.getUpdateInterval(), this::start);
    }

    /** The first splits may come after the start, and must not run free until the next comparison. */
    void joinOnce() {
        if (!joined && !reading.isEmpty()) {
            compare();
        }
    }

    private void compare() {
        joined |= !reading.isEmpty();
        long own = Long.MAX_VALUE;
        for (OpenSplit<?> split : reading) {
            own = split.watermarks.isIdle() ? own : Math.min(own, split.watermarks.current());
        }
        long slowest = group.exchange(this, own);
        long drift = settings.getMaxAllowedWatermarkDrift();
        for (OpenSplit<?> split : reading) {
            split.latestAllowed = slowest > Long.MAX_VALUE - drift ? Long.MAX_VALUE : slowest + drift;
        }
    }

    void leave() {
        group.exchange(this, Long.MAX_VALUE);
    }
}
