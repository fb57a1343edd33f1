package dev.headrace.datastream.runtime.operators.evaluate;

import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.windowing.Evictor;
import dev.headrace.datastream.windowing.TimestampedValue;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.util.List;

/** Lets an evictor change a window's list, and folds what is left afresh for each firing. */
public class EvictingEvaluator<K, W extends Window, T, ACC, V>
        implements WindowEvaluator<K, W, List<TimestampedValue<T>>>, Evictor.EvictorContext {
    private final OperatorContext<?> context;
    private final Evictor<T, W> evictor;
    private final TypeSerializer<T> serializer;
    private final Fold<T, ACC, V> fold;
    private final WindowEvaluator<K, W, V> next;
    private long watermark = Long.MIN_VALUE;

    EvictingEvaluator(
            OperatorContext<?> context,
            Evictor<T, W> evictor,
            TypeInformation<T> type,
            Fold<T, ACC, V> fold,
            WindowEvaluator<K, W, V> next) {
        this.context = context;
        this.evictor = evictor;
        serializer = context.serializer(type);
        this.fold = fold;
        this.next = next;
    }

    @Override
    public void fire(K key, W window, List<TimestampedValue<T>> records) throws Exception {
        evictor.evictBefore(records, records.size(), window, this);
        ACC accumulator = fold.empty();
        for (TimestampedValue<T> record : records) {
            // The record stays for later firings, and the fold may change it.
            accumulator = fold.add(accumulator, serializer.copy(record.getValue()));
        }
        if (accumulator != null) {
            next.fire(key, window, fold.result(accumulator));
        }
        evictor.evictAfter(records, records.size(), window, this);
    }

    @Override
    public void clear(K key, W window) throws Exception {
        next.clear(key, window);
    }

    @Override
    public void watermark(long time) {
        watermark = time;
        next.watermark(time);
    }

    @Override
    public long getCurrentProcessingTime() {
        return context.mailbox().now();
    }

    @Override
    public MetricGroup getMetricGroup() {
        return context.metrics();
    }

    @Override
    public long getCurrentWatermark() {
        return watermark;
    }
}
