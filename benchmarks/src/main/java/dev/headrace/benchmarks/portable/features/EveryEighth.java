package dev.headrace.benchmarks.portable.features;

import java.util.Objects;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** A trigger with state of its own: it hands on what a window has after every eighth record, and at its end. */
final class EveryEighth extends Trigger<Object, TimeWindow> {
    private static final long serialVersionUID = 1L;

    private final ValueStateDescriptor<Integer> seen = new ValueStateDescriptor<>("seen", Types.INT);

    @Override
    public TriggerResult onElement(Object element, long timestamp, TimeWindow window, TriggerContext context)
            throws Exception {
        context.registerEventTimeTimer(window.maxTimestamp());
        ValueState<Integer> state = context.getPartitionedState(seen);
        int count = Objects.requireNonNullElse(state.value(), 0) + 1;
        state.update(count);
        return count % 8 == 0 ? TriggerResult.FIRE_AND_PURGE : TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext context) {
        return TriggerResult.FIRE_AND_PURGE;
    }

    @Override
    public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext context) {
        return TriggerResult.CONTINUE;
    }

    @Override
    public void clear(TimeWindow window, TriggerContext context) {
        context.getPartitionedState(seen).clear();
        context.deleteEventTimeTimer(window.maxTimestamp());
    }
}
