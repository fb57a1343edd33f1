package dev.headrace.datastream.runtime.operators.source;

import dev.headrace.datastream.eventtime.WatermarkAlignmentParams;
import dev.headrace.datastream.runtime.core.WatermarkGroup;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import java.util.Collection;

/** Pauses those of a subtask's splits that are too far ahead of the slowest in their group. */
final class Alignment {
    private final OperatorContext<?> context;
    private final WatermarkAlignmentParams settings;
    private final Collection<? extends OpenSplit<?>> reading;
    private final WatermarkGroup group;

    Alignment(
            OperatorContext<?> context, WatermarkAlignmentParams settings, Collection<? extends OpenSplit<?>> reading) {
        this.context = context;
        this.settings = settings;
        this.reading = reading;
        group = context.watermarkGroup(settings.getWatermarkGroup());
    }

    /** Compares now, and from now on at the interval. */
    void start() {
        long own = Long.MAX_VALUE;
        for (OpenSplit<?> split : reading) {
            own = split.watermarks.isIdle() ? own : Math.min(own, split.watermarks.current());
        }
        long slowest = group.exchange(this, own);
        long drift = settings.getMaxAllowedWatermarkDrift();
        for (OpenSplit<?> split : reading) {
            split.latestAllowed = slowest > Long.MAX_VALUE - drift ? Long.MAX_VALUE : slowest + drift;
        }
        var unused = context.mailbox().schedule(settings.getUpdateInterval(), this::start);
    }

    void leave() {
        group.exchange(this, Long.MAX_VALUE);
    }
}
