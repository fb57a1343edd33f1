package dev.headrace.datastream.runtime.operators.window;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.datastream.spi.state.StateShape;
import dev.headrace.datastream.spi.state.StateTables;
import dev.headrace.datastream.spi.state.TimeSortedTable;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * One key's slices of a sliding window, whose total takes a constant number of merges on average.
 *
 * <p>It is a queue made of two stacks. Each slice of the front holds the aggregate of itself and all the later ones in the
 * front, so that dropping the oldest needs no subtraction. The slices behind hold only their own records, with one running
 * aggregate over them all. When the front runs out, the back is turned into it.
 *
 * <p>Only the two ends are in use most of the time. So the middle of a long queue is parked, in runs, in a sorted table,
 * and storing the queue costs the same for any overlap. That table must be on the key if the queue {@link #isLong}.
 */
final class SliceQueue<ACC> extends Slices<ACC> {
    /** Its part is the accumulator. */
    static final StateLayout<SliceQueue<Object>> LAYOUT = Layouts.of(
            "slice-queue-2",
            (queue, parts, target) -> {
                target.writeLong(queue.passed);
                target.writeLong(queue.lastInFront);
                target.writeLong(queue.lastParked);
                target.writeVarInt(queue.beforeParked);
                Layouts.writeOptional(queue.back, parts.get(0), target);
                queue.write(parts.get(0), target);
            },
            (parts, source) -> {
                SliceQueue<Object> queue = new SliceQueue<>(source.readLong());
                queue.lastInFront = source.readLong();
                queue.lastParked = source.readLong();
                queue.beforeParked = source.readVarInt();
                queue.back = Layouts.readOptional(parts.get(0), source);
                queue.read(parts.get(0), source);
                return queue;
            });
    /** Version 1 of the state format parked nothing. */
    static final StateLayout<SliceQueue<Object>> FORMER_LAYOUT = Layouts.former("slice-queue-1", (parts, source) -> {
        SliceQueue<Object> queue = new SliceQueue<>(source.readLong());
        int frontSize = source.readVarInt();
        queue.back = Layouts.readOptional(parts.get(0), source);
        queue.read(parts.get(0), source);
        queue.lastInFront = frontSize == 0 ? SliceQueue.NONE : queue.time(frontSize - 1);
        return queue;
    });

    private static final long NONE = Long.MIN_VALUE;
    private static final int RUN_LENGTH = 32;

    /** The key's windows have fired up to here. */
    long passed;

    // The times of two slices, or NONE.
    private long lastInFront = NONE;
    private long lastParked = NONE;
    // If any are parked, how many of the slices here come before them: at least one.
    private int beforeParked;
    private @Nullable ACC back;

    SliceQueue(long passed) {
        this.passed = passed;
    }

    boolean isLong() {
        return lastParked != NONE || size() >= 3 * RUN_LENGTH;
    }

    /** Takes over the part, which belongs to the slice that ends at the time. */
    @SuppressWarnings("ReferenceEquality")
    @OutOfLine
    void add(long slice, ACC part, Fold<?, ACC, ?> fold, TimeSortedTable<?, Slices<ACC>> parked) throws Exception {
        if (slice <= Math.max(lastInFront, lastParked)) {
            unpark(parked, Integer.MAX_VALUE);
        }
        int index = firstFrom(slice);
        if (slice <= lastInFront) {
            addToFront(index, slice, part, fold);
            return;
        }
        ACC total = back == null ? fold.copy(part) : fold.absorb(back, part);
        if (total != back) {
            back = total;
        }
        if (index < size() && time(index) == slice) {
            setValue(index, fold.merge(value(index), part));
        } else {
            insert(index, slice, part);
        }
    }

    private void addToFront(int index, long slice, ACC part, Fold<?, ACC, ?> fold) throws Exception {
        if (time(index) != slice) {
            insert(index, slice, fold.copy(value(index)));
        }
        for (int i = 0; i <= index; i++) {
            setValue(i, fold.absorb(value(i), part));
        }
    }

    /** A new accumulator. The queue must not be empty. */
    @OutOfLine
    ACC total(Fold<?, ACC, ?> fold) throws Exception {
        if (time(0) > lastInFront) {
            return fold.copy(requireNonNull(back));
        }
        ACC front = fold.copy(value(0));
        return back == null ? front : fold.absorb(front, back);
    }

    @OutOfLine
    void removeBefore(long time, Fold<?, ACC, ?> fold, TimeSortedTable<?, Slices<ACC>> parked) throws Exception {
        boolean backChanged = false;
        while (size() > 0 && time(0) < time) {
            backChanged = time(0) > lastInFront;
            remove(0, 1);
            if (lastParked != NONE && --beforeParked == 0) {
                unpark(parked, 1);
            }
        }
        if (size() > 0 && time(0) > lastInFront) {
            lastInFront = NONE;
        }
        if (size() > 0 && backChanged) {
            unpark(parked, Integer.MAX_VALUE);
            turnBackIntoFront(fold);
        }
        if (size() >= 3 * RUN_LENGTH) {
            park(parked);
        }
    }

    private void turnBackIntoFront(Fold<?, ACC, ?> fold) throws Exception {
        for (int i = size() - 2; i >= 0; i--) {
            setValue(i, fold.absorb(value(i), value(i + 1)));
        }
        lastInFront = time(size() - 1);
        back = null;
    }

    @OutOfLine
    private void park(TimeSortedTable<?, Slices<ACC>> parked) {
        beforeParked = lastParked == NONE ? RUN_LENGTH : beforeParked;
        int end = beforeParked;
        for (; size() - end >= 2 * RUN_LENGTH; end += RUN_LENGTH) {
            Slices<ACC> run = new Slices<>();
            run.insert(0, this, end, RUN_LENGTH);
            lastParked = run.time(RUN_LENGTH - 1);
            parked.add(lastParked, run);
        }
        remove(beforeParked, end - beforeParked);
    }

    /** Brings back the first runs. */
    private void unpark(TimeSortedTable<?, Slices<ACC>> parked, int runs) {
        for (int left = runs; left > 0 && lastParked != NONE; left--) {
            parked.first();
            Slices<ACC> run = parked.value();
            lastParked = parked.time() == lastParked ? NONE : lastParked;
            parked.remove();
            insert(beforeParked, run, 0, run.size());
            beforeParked += run.size();
        }
    }

    static <K, ACC> long leastPassed(KeyTable<K, SliceQueue<ACC>> queues) throws Exception {
        long[] least = {Long.MAX_VALUE};
        queues.forEach((key, queue) -> least[0] = Math.min(least[0], queue.passed));
        return least[0];
    }

    static <K, ACC> void migrate(
            StateTables state, TypeInformation<K> keyType, StateShape former, KeyTable<K, SliceQueue<ACC>> queues) {
        state.<K, SliceQueue<ACC>>migrate("queues", keyType, former, (key, queue) -> {
            queues.seek(key);
            queues.set(queue);
        });
    }
}
