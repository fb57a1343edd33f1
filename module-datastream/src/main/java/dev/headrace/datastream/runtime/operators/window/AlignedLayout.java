package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.support.TimeGrid;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.datastream.windowing.TimeWindow;
import org.jspecify.annotations.Nullable;

/** How aligned windows are kept in tables. Windows up to {@code passed} have fired. Subclasses are templates. */
abstract class AlignedLayout<K, IN, ACC, V> {
    final TimeGrid grid;
    final Fold<IN, ACC, V> fold;
    final WindowEvaluator<K, TimeWindow, V> evaluator;

    /** Up to here, windows may have fired for some keys, since those were restored from a subtask that was ahead. */
    long passedForSome = Long.MIN_VALUE;

    AlignedLayout(TimeGrid grid, Fold<IN, ACC, V> fold, WindowEvaluator<K, TimeWindow, V> evaluator) {
        this.grid = grid;
        this.fold = fold;
        this.evaluator = evaluator;
    }

    void resume(long highestPassed) throws Exception {
        passedForSome = highestPassed;
    }

    final StateShape meant(StateShape shape, boolean eventTime) {
        return shape.meaning(Meanings.ofAligned(grid, eventTime));
    }

    /** The table that takes records of this time on behalf of all their windows, or null if there is no such table. */
    abstract @Nullable KeyTable<K, ACC> onlyTableFor(long time, long passed);

    /** The first time that shares the table of this one. */
    abstract long stretchStart(long time);

    /** The last time that shares the table of this one. */
    final long stretchLast(long time) {
        return Times.plus(time, Math.min(grid.untilLast(time), grid.slide() - 1 - grid.sinceStart(time)));
    }

    /** Adds a record that has no table of its own to its open windows, and answers whether it has any. */
    abstract boolean spread(K key, IN value, long time, long passed) throws Exception;

    /** Whether the time has passed by more than the allowed lateness. */
    boolean isLate(long time, long passed) {
        return time <= passed;
    }

    /** When the next window that may have records fires or is removed, or {@code Long.MAX_VALUE}. */
    abstract long nextDue(long passed);

    abstract void fire(long passed, long upTo) throws Exception;

    final TimeWindow windowEndingAt(long lastTime) {
        return new TimeWindow(grid.startOf(lastTime), lastTime + 1);
    }
}
