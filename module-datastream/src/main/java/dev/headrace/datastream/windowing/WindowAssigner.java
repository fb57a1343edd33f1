package dev.headrace.datastream.windowing;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.types.TypeSerializer;
import java.io.Serializable;
import java.util.Collection;

/** Decides which windows a record belongs to. Each subtask works on its own copy. */
public abstract class WindowAssigner<T, W extends Window> implements Serializable {
    private static final long serialVersionUID = 1L;

    protected WindowAssigner() {}

    /** The record's windows, if any. The timestamp is {@code Long.MIN_VALUE} for a record that has none. */
    public abstract Collection<W> assignWindows(T element, long timestamp, WindowAssignerContext context);

    /** The trigger for a stream that names none. */
    public abstract Trigger<T, W> getDefaultTrigger();

    public abstract TypeSerializer<W> getWindowSerializer(ExecutionConfig config);

    /** Whether the watermark, rather than the clock, ends the windows. Only then can a record be late. */
    public abstract boolean isEventTime();

    /** The clock, for assigners in processing time. */
    public abstract static class WindowAssignerContext {
        protected WindowAssignerContext() {}

        public abstract long getCurrentProcessingTime();
    }
}
