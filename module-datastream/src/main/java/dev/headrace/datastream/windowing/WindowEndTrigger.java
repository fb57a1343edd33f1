package dev.headrace.datastream.windowing;

/** Fires at the window's last millisecond, and for each record that it takes after that. */
abstract class WindowEndTrigger<W extends Window> extends Trigger<Object, W> {
    private static final long serialVersionUID = 1L;

    final TriggerClock clock;

    WindowEndTrigger(TriggerClock clock) {
        this.clock = clock;
    }

    @Override
    public TriggerResult onElement(Object element, long timestamp, W window, TriggerContext context) throws Exception {
        return awaitEnd(window, context) ? TriggerResult.CONTINUE : TriggerResult.FIRE;
    }

    TriggerClock clockOfEnd(W window, TriggerContext context) {
        return clock;
    }

    /** Answers false if the window has ended already. */
    private boolean awaitEnd(W window, TriggerContext context) {
        TriggerClock end = clockOfEnd(window, context);
        if (end.hasEnded(window, context)) {
            return false;
        }
        end.register(window.maxTimestamp(), context);
        return true;
    }

    @Override
    public final TriggerResult onEventTime(long time, W window, TriggerContext context) throws Exception {
        return fires(TriggerClock.EVENT, time, window, context) ? TriggerResult.FIRE : TriggerResult.CONTINUE;
    }

    @Override
    public final TriggerResult onProcessingTime(long time, W window, TriggerContext context) throws Exception {
        return fires(TriggerClock.PROCESSING, time, window, context) ? TriggerResult.FIRE : TriggerResult.CONTINUE;
    }

    boolean fires(TriggerClock by, long time, W window, TriggerContext context) throws Exception {
        return by == clockOfEnd(window, context) && time == window.maxTimestamp();
    }

    @Override
    public final boolean canMerge() {
        return true;
    }

    @Override
    public void onMerge(W window, OnMergeContext context) throws Exception {
        awaitEnd(window, context);
    }

    @Override
    public void clear(W window, TriggerContext context) throws Exception {
        clockOfEnd(window, context).delete(window.maxTimestamp(), context);
    }
}
