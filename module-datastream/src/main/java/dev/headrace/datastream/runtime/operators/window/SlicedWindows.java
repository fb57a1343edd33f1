package dev.headrace.datastream.runtime.operators.window;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.runtime.clock.TimeGrid;
import dev.headrace.datastream.runtime.clock.Times;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import dev.headrace.datastream.runtime.operators.evaluate.WindowEvaluator;
import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.runtime.state.KeyTable;
import dev.headrace.datastream.runtime.state.StateShape;
import dev.headrace.datastream.runtime.state.Timeline;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * Overlapping windows for a mergeable fold. Time is cut wherever a window starts or ends, and a record is added once,
 * to its slice's table. When the first window over a slice fires, the slice moves into a {@link SliceQueue} for each of
 * its keys. So neither a record nor a result costs more for a deeper overlap.
 */
final class SlicedWindows<K, IN, ACC, V> extends AlignedLayout<K, IN, ACC, V>
        implements KeyTable.Visitor<K, ACC>, KeyTable.Rewriter<K, SliceQueue<ACC>> {
    private final Timeline<K, ACC> slicesByLastTime;
    // Everything in here is part of the first window that has not fired.
    private final KeyTable<K, SliceQueue<ACC>> queues;
    private long movingSlice;
    private TimeWindow firing = new TimeWindow(0, 0);

    SlicedWindows(
            OperatorContext<?> context,
            TypeInformation<K> keyType,
            TimeGrid grid,
            Fold<IN, ACC, V> fold,
            WindowEvaluator<K, TimeWindow, V> evaluator) {
        super(grid, fold, evaluator);
        slicesByLastTime = context.state().timeline("slices", keyType, fold.shape());
        queues = context.state().table("queues", keyType, StateShape.of(SliceQueue.class, fold.shape()));
    }

    @Override
    @Nullable
    KeyTable<K, ACC> onlyTableFor(long time, long passed) {
        return firstLastTimeFrom(time) <= passed ? null : slicesByLastTime.at(stretchLast(time));
    }

    private long firstLastTimeFrom(long time) {
        return Times.plus(time, grid.untilLast(time));
    }

    @Override
    long stretchStart(long time) {
        return time - Math.min(grid.sinceStart(time), grid.slide() - 1 - grid.untilLast(time));
    }

    /** Some of the record's windows have fired, so its slice has moved. */
    @Override
    boolean spread(K key, IN value, long time, long passed) throws Exception {
        if (time + (grid.size() - 1 - grid.sinceStart(time)) <= passed) {
            return false;
        }
        enqueue(queues.seek(key), stretchLast(time), requireNonNull(fold.add(null, value)));
        return true;
    }

    private void enqueue(@Nullable SliceQueue<ACC> found, long slice, ACC part) throws Exception {
        SliceQueue<ACC> queue = found == null ? new SliceQueue<>() : found;
        queue.add(slice, part, fold);
        queues.set(queue);
    }

    @Override
    long nextDue(long passed) {
        return firstLastTimeFrom(queues.isEmpty() ? slicesByLastTime.earliest() : passed + 1);
    }

    @Override
    void fire(long passed, long upTo) throws Exception {
        for (long last = nextDue(passed); last <= upTo && last != Long.MAX_VALUE; last = nextDue(last)) {
            while (slicesByLastTime.isDue(last)) {
                movingSlice = slicesByLastTime.earliest();
                slicesByLastTime.takeEarliest().forEach(this);
            }
            firing = windowEndingAt(last);
            queues.rewrite(this);
        }
    }

    /** Moves one key's part of a slice. */
    @Override
    public void visit(K key, ACC part) throws Exception {
        enqueue(queues.seek(key), movingSlice, part);
    }

    /** Fires one key's window, and lets go of the slices that the next does not cover. */
    @Override
    public @Nullable SliceQueue<ACC> rewritten(K key, SliceQueue<ACC> queue) throws Exception {
        evaluator.fire(key, firing, fold.result(queue.total(fold)));
        evaluator.clear(key, firing);
        queue.removeBefore(firing.getStart() + grid.slide(), fold);
        return queue.size() == 0 ? null : queue;
    }
}
