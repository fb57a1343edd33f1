package dev.headrace.datastream.windowing;

import dev.headrace.datastream.runtime.clock.Times;
import dev.headrace.datastream.state.ReducingStateDescriptor;
import dev.headrace.types.Types;
import java.time.Duration;

/** Fires at each multiple of an interval after the window's first record, as well as at its end. */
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
    final boolean fires(long time, W window, TriggerContext context) throws Exception {
        if (super.fires(time, window, context)) {
            return true;
        }
        Long next = context.getPartitionedState(NEXT).get();
        if (next == null || next != time) {
            return false;
        }
        context.getPartitionedState(NEXT).clear();
        // At the end of the input, a window without an end would otherwise step through all of time.
        if (context.getCurrentWatermark() != Long.MAX_VALUE
                || window.maxTimestamp() != Long.MAX_VALUE
                || clock != TriggerClock.EVENT) {
            scheduleAfter(time, window, context);
        }
        return true;
    }

    private void scheduleAfter(long time, W window, TriggerContext context) throws Exception {
        long next = Math.min(Times.plus(time, interval), window.maxTimestamp());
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
        Long next = context.getPartitionedState(NEXT).get();
        if (next != null) {
            clock.delete(next, context);
            context.getPartitionedState(NEXT).clear();
        }
    }
}
