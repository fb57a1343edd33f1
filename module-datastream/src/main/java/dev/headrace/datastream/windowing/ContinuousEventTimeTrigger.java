package dev.headrace.datastream.windowing;

import java.time.Duration;

/** Fires at each multiple of an interval of event time after the window's first record, and at the window's end. */
public final class ContinuousEventTimeTrigger<W extends Window> extends ContinuousTrigger<W> {
    private static final long serialVersionUID = 1L;

    private ContinuousEventTimeTrigger(Duration interval) {
        super(TriggerClock.EVENT, interval);
    }

    public static <W extends Window> ContinuousEventTimeTrigger<W> of(Duration interval) {
        return new ContinuousEventTimeTrigger<>(interval);
    }
}
