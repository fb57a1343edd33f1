package dev.headrace.datastream.spi.plan;

import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.datastream.windowing.Trigger;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the user has said about when windows begin, fire and end. The lateness is in milliseconds. */
public record WindowRules<T, W extends Window>(
        WindowAssigner<T, W> assigner, Trigger<T, W> trigger, long lateness, LateRecords<T> late) implements PlanPart {
    /** When the window is removed, by its assigner's clock. {@code Long.MAX_VALUE} means never. */
    public long expiryOf(Window window) {
        return Times.plus(window.maxTimestamp(), assigner.isEventTime() ? lateness : 0);
    }

    @Override
    public List<@Nullable Object> parts() {
        return Arrays.asList(assigner, trigger, late);
    }
}
