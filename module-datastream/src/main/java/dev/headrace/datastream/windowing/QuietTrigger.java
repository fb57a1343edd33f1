package dev.headrace.datastream.windowing;

/** A trigger that time alone does not fire, unless it overrides that. */
abstract class QuietTrigger<T, W extends Window> extends Trigger<T, W> {
    private static final long serialVersionUID = 1L;

    @Override
    public TriggerResult onProcessingTime(long time, W window, TriggerContext context) throws Exception {
        return TriggerResult.CONTINUE;
    }

    @Override
    public TriggerResult onEventTime(long time, W window, TriggerContext context) throws Exception {
        return TriggerResult.CONTINUE;
    }
}
