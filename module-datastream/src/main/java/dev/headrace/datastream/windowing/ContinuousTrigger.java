package dev.headrace.datastream.windowing;

import dev.headrace.datastream.runtime.clock.WindowClock;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.datastream.state.ReducingStateDescriptor;
import dev.headrace.types.Types;
import java.time.Duration;

/** Fires at each multiple of an interval after the window's first record, as well as at its end. The two may go by
 * different clocks. */
abstract class ContinuousTrigger<W extends Window> extends WindowEndTrigger<W> {
    private static final long serialVersionUID = 1L;
    private static final ReducingStateDescriptor<Long> NEXT =
            new ReducingStateDescriptor<>("fire-time", Math::min, Types.LONG);

    private final long interval;

    ContinuousTrigger(TriggerClock clock, Duration interval) {
        super(clock);
        this.interval = interval.toMillis();
        if (this.interval <= 0) {
            throw new IllegalArgumentException("A trigger's interval must be at least 1 ms, not " + interval + ".");
        }
    }

    @Override
    public final TriggerResult onElement(Object element, long timestamp, W window, TriggerContext context)
            throws Exception {
        TriggerResult result = super.onElement(element, timestamp, window, context);
        if (!result.isFire() && context.getPartitionedState(NEXT).get() == null) {
            long time = clock.timeOf(timestamp, context);
            scheduleAfter(time - time % interval, window, context);
        }
        return result;
    }

    @Override
    final TriggerClock clockOfEnd(W window, TriggerContext context) {
        if (window.maxTimestamp() != Long.MAX_VALUE && context instanceof WindowClock windows) {
            return windows.endsInEventTime() ? TriggerClock.EVENT : TriggerClock.PROCESSING;
        }
        return clock;
    }

    @Override
    final boolean fires(TriggerClock by, long time, W window, TriggerContext context) throws Exception {
        if (super.fires(by, time, window, context)) {
            if (by != clock) {
                stopRepeating(context);
            }
            return true;
        }
        Long next = context.getPartitionedState(NEXT).get();
        if (by != clock || next == null || next != time) {
            return false;
        }
        context.getPartitionedState(NEXT).clear();
        // At the end of the input, a window that event time does not end would otherwise step through all of time.
        if (clock != TriggerClock.EVENT
                || context.getCurrentWatermark() != Long.MAX_VALUE
                || lastTime(window, context) != Long.MAX_VALUE) {
            scheduleAfter(time, window, context);
        }
        return true;
    }

    /** The window's end, if the intervals go by the same clock. */
    private long lastTime(W window, TriggerContext context) {
        return clockOfEnd(window, context) == clock ? window.maxTimestamp() : Long.MAX_VALUE;
    }

    private void scheduleAfter(long time, W window, TriggerContext context) throws Exception {
        long next = Math.min(Times.plus(time, interval), lastTime(window, context));
        context.getPartitionedState(NEXT).add(next);
        clock.register(next, context);
    }

    @Override
    public final void onMerge(W window, OnMergeContext context) throws Exception {
        context.mergePartitionedState(NEXT);
        Long next = context.getPartitionedState(NEXT).get();
        if (next != null) {
            clock.register(next, context);
        }
    }

    @Override
    public final void clear(W window, TriggerContext context) throws Exception {
        super.clear(window, context);
        stopRepeating(context);
    }

    private void stopRepeating(TriggerContext context) throws Exception {
        Long next = context.getPartitionedState(NEXT).get();
        if (next != null) {
            clock.delete(next, context);
            context.getPartitionedState(NEXT).clear();
        }
    }
}
