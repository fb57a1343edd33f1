package dev.headrace.datastream.windowing;

/** Fires when the watermark reaches the window's last millisecond, and again for each late record that the window takes. */
public final class EventTimeTrigger extends WindowEndTrigger<TimeWindow> {
    private static final long serialVersionUID = 1L;

    private EventTimeTrigger() {
        super(TriggerClock.EVENT);
    }

    public static EventTimeTrigger create() {
        return new EventTimeTrigger();
    }
}
