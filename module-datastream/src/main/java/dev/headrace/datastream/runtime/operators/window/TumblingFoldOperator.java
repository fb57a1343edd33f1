package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.operators.Operator;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.runtime.state.KeyGroups;
import dev.headrace.datastream.runtime.state.KeyTable;
import dev.headrace.datastream.runtime.state.Timeline;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates tumbling event-time windows. All keys share each window, so there is one table per window, no window
 * objects and no timers: the watermark takes the tables in order.
 */
public final class TumblingFoldOperator<K, IN, ACC, OUT> extends Operator<IN, OUT> implements KeyTable.Visitor<K, ACC> {
    private final KeySelector<IN, K> keySelector;
    private final Fold<IN, ACC, OUT> fold;
    private final long size;
    private final long offset;
    private final Timeline<K, ACC> windowsByLastTime;
    private long watermark = Long.MIN_VALUE;
    private long firingTime;

    // The window of the previous record, which is nearly always that of the next.
    private @Nullable KeyTable<K, ACC> recent;
    private long recentFirstTime;
    private long recentLastTime;

    TumblingFoldOperator(
            OperatorContext<OUT> context,
            KeySelector<IN, K> keySelector,
            TypeInformation<K> keyType,
            long size,
            long offset,
            Fold<IN, ACC, OUT> fold) {
        super(context);
        this.keySelector = keySelector;
        this.fold = fold;
        this.size = size;
        this.offset = offset;
        windowsByLastTime = context.state().timeline(keyType);
    }

    public static <K, IN, OUT> Recipe<Operator<IN, OUT>> recipe(
            KeySelector<IN, K> keySelector,
            TypeInformation<K> keyType,
            TumblingEventTimeWindows windows,
            Recipe<Fold<IN, ?, OUT>> fold) {
        return Recipe.of(
                TumblingFoldOperator.class, keySelector, keyType, windows.getSize(), windows.getOffset(), fold);
    }

    @Override
    public void collect(IN value, long timestamp) {
        try {
            KeyTable<K, ACC> window = recent;
            if (window == null || timestamp < recentFirstTime || timestamp > recentLastTime) {
                window = findWindow(timestamp);
                if (window == null) {
                    context.reportLate(timestamp, watermark);
                    return;
                }
            }
            K key = KeyGroups.requireKey(keySelector.getKey(value));
            ACC sofar = key instanceof Long number ? window.seekLong(number) : window.seek(key);
            window.set(fold.add(sofar, value));
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    /** The window that holds the time, or null if it has fired. */
    private @Nullable KeyTable<K, ACC> findWindow(long timestamp) {
        if (timestamp == TimestampAssigner.NO_TIMESTAMP) {
            throw new IllegalStateException(
                    "An event-time window got a record with no timestamp. Call assignTimestampsAndWatermarks(...) before the window, with a strategy that has withTimestampAssigner(...).");
        }
        long elapsed = Math.floorMod(Math.floorMod(timestamp, size) - offset, size);
        // The windows at the two ends of time are cut short instead of wrapping round.
        long lastTime =
                timestamp + Math.min(size - 1 - elapsed, timestamp < 0 ? Long.MAX_VALUE : Long.MAX_VALUE - timestamp);
        if (lastTime <= watermark) {
            return null;
        }
        recentFirstTime = Math.max(timestamp, Long.MIN_VALUE + 1 + elapsed) - elapsed;
        recentLastTime = lastTime;
        recent = windowsByLastTime.at(lastTime);
        return recent;
    }

    @Override
    public void watermark(long time) {
        watermark = time;
        try {
            while (!windowsByLastTime.isEmpty() && windowsByLastTime.earliest() <= time) {
                recent = null;
                firingTime = windowsByLastTime.earliest();
                windowsByLastTime.at(firingTime).forEach(this);
                windowsByLastTime.drop(firingTime);
            }
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
        output.watermark(time);
    }

    @Override
    public void visit(K key, ACC accumulator) throws Exception {
        output.collect(fold.result(accumulator), firingTime);
    }
}
