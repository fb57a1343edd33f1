package dev.headrace.datastream.windowing;

import dev.headrace.datastream.spi.support.Times;

/** Lets a trigger be written once for both kinds of time. */
enum TriggerClock {
    EVENT,
    PROCESSING;

    long timeOf(long timestamp, Trigger.TriggerContext context) {
        return this == EVENT ? Times.require(timestamp) : context.getCurrentProcessingTime();
    }

    /** Whether a record that enters the window now comes after its end. */
    boolean hasEnded(Window window, Trigger.TriggerContext context) {
        return this == EVENT && window.maxTimestamp() <= context.getCurrentWatermark();
    }

    void register(long time, Trigger.TriggerContext context) {
        if (this == EVENT) {
            context.registerEventTimeTimer(time);
        } else {
            context.registerProcessingTimeTimer(time);
        }
    }

    void delete(long time, Trigger.TriggerContext context) {
        if (this == EVENT) {
            context.deleteEventTimeTimer(time);
        } else {
            context.deleteProcessingTimeTimer(time);
        }
    }
}
