package dev.headrace.datastream.process;

/** The clocks, and the timers of the current key. A key has at most one timer for each time and clock. */
public interface TimerService {
    long currentProcessingTime();

    long currentWatermark();

    /** Fires once the clock has passed the time. Those still pending when the input ends do not fire. */
    void registerProcessingTimeTimer(long time);

    /** Fires when the watermark next advances to the time or beyond it, and at the latest when the input ends. */
    void registerEventTimeTimer(long time);

    void deleteProcessingTimeTimer(long time);

    void deleteEventTimeTimer(long time);
}
