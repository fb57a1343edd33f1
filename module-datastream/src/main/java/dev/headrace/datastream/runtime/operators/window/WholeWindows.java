package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.Timeline;
import dev.headrace.datastream.spi.support.TimeGrid;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** A table for each window. Where windows overlap, a record is added to each, so any fold sees the order of arrival. Lateness is only for functions that keep no state in the window, and need not be told when it goes. */
public class WholeWindows<K, IN, ACC, V> extends AlignedLayout<K, IN, ACC, V> implements KeyTable.Visitor<K, ACC> {
    private final TypeSerializer<IN> serializer;
    private final Timeline<K, ACC> windowsByLastTime;
    // Windows that have fired, and fire again for each record that comes within the allowed lateness.
    private final Timeline<K, ACC> firedByLastTime;
    private final long lateness;
    private boolean keepsFiring;
    private TimeWindow firing = new TimeWindow(0, 0);

    WholeWindows(
            OperatorContext<?> context,
            TypeInformation<K> keyType,
            TypeInformation<IN> type,
            TimeGrid grid,
            boolean eventTime,
            long lateness,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, TimeWindow, V> evaluator) {
        super(grid, fold, evaluator);
        serializer = context.serializer(type);
        windowsByLastTime = context.state().timeline("windows", keyType, meant(fold.shape(), eventTime));
        firedByLastTime = context.state().timeline("fired windows", keyType, meant(fold.shape(), eventTime));
        this.lateness = lateness;
    }

    @Override
    @Nullable
    KeyTable<K, ACC> onlyTableFor(long time, long passed) {
        if (grid.overlaps()
                || grid.sinceStart(time) >= grid.size()
                || stretchLast(time) <= Math.max(passed, passedForSome)) {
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
        boolean taken = false;
        for (long age = grid.sinceStart(time); age < grid.size(); age = Times.plus(age, grid.slide())) {
            long last = Times.plus(time, grid.size() - 1 - age);
            if (isLate(last, passed)) {
                break;
            }
            taken = true;
            boolean fired = last <= passed || (last <= passedForSome && hasFired(key, last));
            KeyTable<K, ACC> window = (fired ? firedByLastTime : windowsByLastTime).at(last);
            ACC accumulator = fold.add(window.seek(key), fold.sharesValues() ? value : serializer.copy(value));
            window.set(accumulator);
            if (fired && accumulator != null) {
                evaluator.fire(key, windowEndingAt(last), fold.result(accumulator));
            }
        }
        return taken;
    }

    private boolean hasFired(K key, long last) {
        KeyTable<K, ACC> window = firedByLastTime.find(last);
        return window != null && window.seek(key) != null;
    }

    @Override
    boolean isLate(long time, long passed) {
        return Times.plus(time, lateness) <= passed;
    }

    @Override
    long nextDue(long passed) {
        return Math.min(windowsByLastTime.earliest(), Times.plus(firedByLastTime.earliest(), lateness));
    }

    @Override
    void fire(long passed, long upTo) throws Exception {
        while (firedByLastTime.isDue(upTo) && isLate(firedByLastTime.earliest(), upTo)) {
            firedByLastTime.drop(firedByLastTime.earliest());
        }
        while (windowsByLastTime.isDue(upTo)) {
            firing = windowEndingAt(windowsByLastTime.earliest());
            keepsFiring = !isLate(firing.maxTimestamp(), upTo);
            windowsByLastTime.takeEarliest().forEach(this);
        }
    }

    @Override
    public void visit(K key, ACC accumulator) throws Exception {
        evaluator.fire(key, firing, fold.result(accumulator));
        if (keepsFiring) {
            KeyTable<K, ACC> kept = firedByLastTime.at(firing.maxTimestamp());
            kept.seek(key);
            kept.set(accumulator);
        } else {
            evaluator.clear(key, firing);
        }
    }
}
