package dev.headrace.datastream.windowing;

import java.time.Duration;

/** Fires at each multiple of an interval of processing time after the window's first record, and at the window's end. */
public final class ContinuousProcessingTimeTrigger<W extends Window> extends ContinuousTrigger<W> {
    private static final long serialVersionUID = 1L;

    private ContinuousProcessingTimeTrigger(Duration interval) {
        super(TriggerClock.PROCESSING, interval);
    }

    public static <W extends Window> ContinuousProcessingTimeTrigger<W> of(Duration interval) {
        return new ContinuousProcessingTimeTrigger<>(interval);
    }
}
