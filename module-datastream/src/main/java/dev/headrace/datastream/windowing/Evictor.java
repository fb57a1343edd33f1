package dev.headrace.datastream.windowing;

import dev.headrace.datastream.metrics.MetricGroup;
import java.io.Serializable;

/**
 * Removes records from a window for good, through the iterator, each time that it fires. The records come in order of
 * arrival. A window with an evictor keeps all its records, even under a reduce or an aggregate.
 */
public interface Evictor<T, W extends Window> extends Serializable {
    /** Called before the window's function. */
    void evictBefore(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context);

    /** Called after the window's function. */
    void evictAfter(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context);

    /** The clocks and the operator's metrics. */
    interface EvictorContext {
        long getCurrentProcessingTime();

        long getCurrentWatermark();

        MetricGroup getMetricGroup();
    }
}
