package dev.headrace.datastream.windowing;

import dev.headrace.datastream.spi.support.Times;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.Types;
import java.io.IOException;
import java.time.Duration;

/** Fires when another trigger does, when any timer of the window is due, and when a record has waited too long. */
public final class ProcessingTimeoutTrigger<T, W extends Window> extends Trigger<T, W> {
    private static final long serialVersionUID = 1L;
    private static final ValueStateDescriptor<Long> DEADLINE = new ValueStateDescriptor<>("timeout", Types.LONG);

    private final Trigger<T, W> nested;
    private final long timeout;
    private final boolean renewedByRecords;
    private final boolean clearsNested;

    private ProcessingTimeoutTrigger(
            Trigger<T, W> nested, long timeout, boolean renewedByRecords, boolean clearsNested) {
        this.nested = nested;
        this.timeout = timeout;
        this.renewedByRecords = renewedByRecords;
        this.clearsNested = clearsNested;
    }

    /** The time runs from the first record after a firing, and a time-out clears the nested trigger. */
    public static <T, W extends Window> ProcessingTimeoutTrigger<T, W> of(Trigger<T, W> nested, Duration timeout) {
        return of(nested, timeout, false, true);
    }

    public static <T, W extends Window> ProcessingTimeoutTrigger<T, W> of(
            Trigger<T, W> nested, Duration timeout, boolean resetTimerOnNewRecord, boolean shouldClearOnTimeout) {
        return new ProcessingTimeoutTrigger<>(nested, timeout.toMillis(), resetTimerOnNewRecord, shouldClearOnTimeout);
    }

    @Override
    public TriggerResult onElement(T element, long timestamp, W window, TriggerContext context) throws Exception {
        TriggerResult result = nested.onElement(element, timestamp, window, context);
        if (result.isFire()) {
            clear(window, context);
        } else if (renewedByRecords || context.getPartitionedState(DEADLINE).value() == null) {
            cancelDeadline(context);
            long deadline = Times.plus(context.getCurrentProcessingTime(), timeout);
            context.getPartitionedState(DEADLINE).update(deadline);
            context.registerProcessingTimeTimer(deadline);
        }
        return result;
    }

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext context) throws Exception {
        return timeOut(nested.onProcessingTime(time, window, context), window, context);
    }

    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext context) throws Exception {
        return timeOut(nested.onEventTime(time, window, context), window, context);
    }

    private TriggerResult timeOut(TriggerResult result, W window, TriggerContext context) throws Exception {
        cancelDeadline(context);
        if (clearsNested) {
            nested.clear(window, context);
        }
        return result.isPurge() ? TriggerResult.FIRE_AND_PURGE : TriggerResult.FIRE;
    }

    private static void cancelDeadline(TriggerContext context) throws IOException {
        ValueState<Long> state = context.getPartitionedState(DEADLINE);
        Long deadline = state.value();
        if (deadline != null) {
            context.deleteProcessingTimeTimer(deadline);
            state.clear();
        }
    }

    @Override
    public void clear(W window, TriggerContext context) throws Exception {
        cancelDeadline(context);
        nested.clear(window, context);
    }
}
