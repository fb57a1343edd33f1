package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.runtime.clock.TimeGrid;
import dev.headrace.datastream.runtime.clock.Times;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.runtime.state.KeyTable;
import dev.headrace.datastream.runtime.state.Timeline;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** A table for each window. Where windows overlap, a record is added to each, so any fold sees the order of arrival. */
final class WholeWindows<K, IN, ACC, V> extends AlignedLayout<K, IN, ACC, V> implements KeyTable.Visitor<K, ACC> {
    private final TypeSerializer<IN> serializer;
    private final Timeline<K, ACC> windowsByLastTime;
    private TimeWindow firing = new TimeWindow(0, 0);

    WholeWindows(
            OperatorContext<?> context,
            TypeInformation<K> keyType,
            TypeInformation<IN> type,
            TimeGrid grid,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, TimeWindow, V> evaluator) {
        super(grid, fold, evaluator);
        serializer = context.serializer(type);
        windowsByLastTime = context.state().timeline("windows", keyType, fold.shape());
    }

    @Override
    @Nullable
    KeyTable<K, ACC> onlyTableFor(long time, long passed) {
        if (grid.overlaps() || grid.sinceStart(time) >= grid.size() || stretchLast(time) <= passed) {
            return null;
        }
        return windowsByLastTime.at(stretchLast(time));
    }

    @Override
    long stretchStart(long time) {
        return Times.plus(time, -grid.sinceStart(time));
    }

    @Override
    boolean spread(K key, IN value, long time, long passed) throws Exception {
        if (!grid.overlaps()) {
            return false;
        }
        long latest = time + (grid.size() - 1 - grid.sinceStart(time));
        long earliestOpen = Math.max(time, Times.plus(passed, 1));
        for (long last = latest; last >= earliestOpen; last -= grid.slide()) {
            KeyTable<K, ACC> window = windowsByLastTime.at(last);
            ACC sofar = window.seek(key);
            window.set(fold.add(sofar, serializer.copy(value)));
        }
        return latest >= earliestOpen;
    }

    @Override
    long nextDue(long passed) {
        return windowsByLastTime.earliest();
    }

    @Override
    void fire(long passed, long upTo) throws Exception {
        while (windowsByLastTime.isDue(upTo)) {
            firing = windowEndingAt(windowsByLastTime.earliest());
            windowsByLastTime.takeEarliest().forEach(this);
        }
    }

    @Override
    public void visit(K key, ACC accumulator) throws Exception {
        evaluator.fire(key, firing, fold.result(accumulator));
        evaluator.clear(key, firing);
    }
}
