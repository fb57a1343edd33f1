package dev.headrace.datastream.runtime.operators.window;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.datastream.spi.state.Timeline;
import dev.headrace.datastream.spi.support.TimeGrid;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * Overlapping windows for a mergeable fold. Time is cut wherever a window starts or ends, and a record is added once,
 * to its slice's table. When the first window over a slice fires, the slice moves into a {@link SliceQueue} for each of
 * its keys. So neither a record nor a result costs more for a deeper overlap.
 */
public class SlicedWindows<K, IN, ACC, V> extends AlignedLayout<K, IN, ACC, V>
        implements KeyTable.Visitor<K, ACC>, KeyTable.Rewriter<K, SliceQueue<ACC>> {
    private final Timeline<K, ACC> slicesByLastTime;
    // Everything in here is part of its key's first window that has not fired.
    private final KeyTable<K, SliceQueue<ACC>> queues;
    private final TimeSortedTable<K, Slices<ACC>> parked;
    // No queue has a window to fire up to here.
    private long queuesPassed = Long.MIN_VALUE;
    private long movingSlice;
    private TimeWindow firing = new TimeWindow(0, 0);

    SlicedWindows(
            OperatorContext<?> context,
            TypeInformation<K> keyType,
            TimeGrid grid,
            boolean eventTime,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, TimeWindow, V> evaluator) {
        super(grid, fold, evaluator);
        slicesByLastTime = context.state().timeline("slices", keyType, meant(fold.shape(), eventTime));
        queues = context.state()
                .table("slice queues", keyType, meant(StateShape.of(SliceQueue.LAYOUT, fold.shape()), eventTime));
        parked = context.state()
                .sortedByTime("parked slices", keyType, meant(StateShape.of(Slices.RUN, fold.shape()), eventTime));
        SliceQueue.migrate(
                context.state(),
                keyType,
                meant(StateShape.of(SliceQueue.FORMER_LAYOUT, fold.shape()), eventTime),
                queues);
    }

    @Override
    void resume(long highestPassed) throws Exception {
        super.resume(highestPassed);
        if (!queues.isEmpty()) {
            queuesPassed = SliceQueue.leastPassed(queues);
        }
    }

    @Override
    @Nullable
    KeyTable<K, ACC> onlyTableFor(long time, long passed) {
        return firstLastTimeFrom(time) <= Math.max(passed, passedForSome)
                ? null
                : slicesByLastTime.at(stretchLast(time));
    }

    private long firstLastTimeFrom(long time) {
        return Times.plus(time, grid.untilLast(time));
    }

    @Override
    long stretchStart(long time) {
        return time - Math.min(grid.sinceStart(time), grid.slide() - 1 - grid.untilLast(time));
    }

    /** Some of the record's windows have fired, at least for some keys, so its slice may have moved. */
    @Override
    boolean spread(K key, IN value, long time, long passed) throws Exception {
        SliceQueue<ACC> queue = queues.seek(key);
        long passedForKey = queue == null ? passed : Math.max(passed, queue.passed);
        if (time + (grid.size() - 1 - grid.sinceStart(time)) <= passedForKey) {
            return false;
        }
        if (firstLastTimeFrom(time) > passedForKey) {
            KeyTable<K, ACC> slice = slicesByLastTime.at(stretchLast(time));
            slice.set(fold.add(slice.seek(key), value));
        } else {
            queuesPassed = Math.min(queuesPassed, passedForKey);
            enqueue(key, queue, passed, stretchLast(time), requireNonNull(fold.add(null, value)));
        }
        return true;
    }

    /** Overlapping windows leave no gaps, so a record that has no window is late. */
    @Override
    boolean isLate(long time, long passed) {
        return true;
    }

    @OutOfLine
    private void enqueue(K key, @Nullable SliceQueue<ACC> found, long passed, long slice, ACC part) throws Exception {
        SliceQueue<ACC> queue = found == null ? new SliceQueue<>(passed) : found;
        queue.add(slice, part, fold, parkedOf(key, queue));
        queues.set(queue);
    }

    private TimeSortedTable<K, Slices<ACC>> parkedOf(K key, SliceQueue<ACC> queue) {
        if (queue.isLong()) {
            parked.seek(key);
        }
        return parked;
    }

    @Override
    long nextDue(long passed) {
        long queued = queues.isEmpty() ? Long.MAX_VALUE : Math.max(passed, queuesPassed) + 1;
        return firstLastTimeFrom(Math.min(slicesByLastTime.earliest(), queued));
    }

    @Override
    void fire(long passed, long upTo) throws Exception {
        for (long last = nextDue(passed); last <= upTo && last != Long.MAX_VALUE; last = nextDue(last)) {
            while (slicesByLastTime.isDue(last)) {
                movingSlice = slicesByLastTime.earliest();
                slicesByLastTime.takeEarliest().forEach(this);
            }
            firing = windowEndingAt(last);
            queuesPassed = Long.MAX_VALUE;
            queues.rewrite(this);
        }
    }

    /** Moves one key's part of a slice. */
    @Override
    public void visit(K key, ACC part) throws Exception {
        enqueue(key, queues.seek(key), Long.MIN_VALUE, movingSlice, part);
    }

    /** Fires one key's window, and lets go of the slices that the next does not cover. */
    @Override
    @OutOfLine
    public @Nullable SliceQueue<ACC> rewritten(K key, SliceQueue<ACC> queue) throws Exception {
        if (queue.passed < firing.maxTimestamp()) {
            evaluator.fire(key, firing, fold.result(queue.total(fold)));
            evaluator.clear(key, firing);
            queue.removeBefore(firing.getStart() + grid.slide(), fold, parkedOf(key, queue));
            queue.passed = firing.maxTimestamp();
        }
        queuesPassed = Math.min(queuesPassed, queue.passed);
        return queue.size() == 0 ? null : queue;
    }
}
