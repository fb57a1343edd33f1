package dev.headrace.datastream.windowing;

import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.state.MergingState;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;
import java.io.Serializable;

/**
 * Decides when a window is evaluated. One instance serves all the keys and windows of a subtask, so whatever it
 * remembers belongs in {@link TriggerContext#getPartitionedState}.
 */
public abstract class Trigger<T, W extends Window> implements Serializable {
    private static final long serialVersionUID = 1L;

    protected Trigger() {}

    /** Called after the record has been added to the window. */
    public abstract TriggerResult onElement(T element, long timestamp, W window, TriggerContext context)
            throws Exception;

    /** Called for the trigger's own timers, and when a processing-time window is about to be removed. */
    public abstract TriggerResult onProcessingTime(long time, W window, TriggerContext context) throws Exception;

    /** Called for the trigger's own timers, and when an event-time window is about to be removed. */
    public abstract TriggerResult onEventTime(long time, W window, TriggerContext context) throws Exception;

    /** Whether it implements {@link #onMerge}, as a {@link MergingWindowAssigner} needs. */
    public boolean canMerge() {
        return false;
    }

    /** Called for the window that others have merged into, before each of those is cleared. */
    public void onMerge(W window, OnMergeContext context) throws Exception {
        throw new UnsupportedOperationException(
                getClass().getName() + " says that it can merge, but does not override onMerge.");
    }

    /** Called when the window is removed: delete its timers. */
    public abstract void clear(W window, TriggerContext context) throws Exception;

    /** The clocks, and the timers and state of the current key and window. */
    public interface TriggerContext {
        long getCurrentProcessingTime();

        long getCurrentWatermark();

        MetricGroup getMetricGroup();

        void registerProcessingTimeTimer(long time);

        void registerEventTimeTimer(long time);

        void deleteProcessingTimeTimer(long time);

        void deleteEventTimeTimer(long time);

        <S extends State> S getPartitionedState(StateDescriptor<S, ?> descriptor);
    }

    /** The context of a window that others have merged into. */
    public interface OnMergeContext extends TriggerContext {
        /** Moves this state from the old windows to the new one. State that is not moved is lost. */
        <S extends MergingState<?, ?>> void mergePartitionedState(StateDescriptor<S, ?> descriptor);
    }
}
