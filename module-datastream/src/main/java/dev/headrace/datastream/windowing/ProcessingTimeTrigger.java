package dev.headrace.datastream.windowing;

/** Fires when the clock has passed the window's last millisecond. */
public final class ProcessingTimeTrigger extends WindowEndTrigger<TimeWindow> {
    private static final long serialVersionUID = 1L;

    private ProcessingTimeTrigger() {
        super(TriggerClock.PROCESSING);
    }

    public static ProcessingTimeTrigger create() {
        return new ProcessingTimeTrigger();
    }
}
