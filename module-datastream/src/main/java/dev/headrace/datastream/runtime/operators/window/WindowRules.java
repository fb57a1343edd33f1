package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.spi.operator.LateRecords;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.datastream.windowing.Trigger;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import java.io.Serializable;

/** All that the user has said about when windows begin, fire and end. The lateness is in milliseconds. */
record WindowRules<T, W extends Window>(
        WindowAssigner<T, W> assigner, Trigger<T, W> trigger, long lateness, LateRecords<T> late)
        implements Serializable {
    /** When the window is removed, by its assigner's clock. {@code Long.MAX_VALUE} means never. */
    long expiryOf(Window window) {
        return Times.plus(window.maxTimestamp(), assigner.isEventTime() ? lateness : 0);
    }
}
