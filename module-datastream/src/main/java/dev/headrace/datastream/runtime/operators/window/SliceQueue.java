package dev.headrace.datastream.runtime.operators.window;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.runtime.state.KeyTable;
import dev.headrace.datastream.runtime.state.Layouts;
import dev.headrace.datastream.runtime.state.StateCodec;
import dev.headrace.datastream.runtime.state.TimeOrdered;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.jit.OutOfLine;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One key's slices of a sliding window, whose total takes a constant number of merges on average.
 *
 * <p>It is a queue made of two stacks. Each entry of the front holds the aggregate of its own slice and all the later
 * ones in the front, so that dropping the oldest needs no subtraction. The entries behind hold single slices, with one
 * running aggregate over them all. When the front runs out, the back is turned into it.
 */
final class SliceQueue<ACC> extends TimeOrdered<ACC> {
    /** The key's windows have fired up to here. */
    long passed;

    private int frontSize;
    private @Nullable ACC back;

    SliceQueue(long passed) {
        super(false);
        this.passed = passed;
    }

    /** Takes over the part, which belongs to the slice that ends at the time. */
    @SuppressWarnings("ReferenceEquality")
    @OutOfLine
    void add(long slice, ACC part, Fold<?, ACC, ?> fold) throws Exception {
        int index = firstAtOrAfter(slice);
        if (index < frontSize) {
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
            frontSize++;
        }
        for (int i = 0; i <= index; i++) {
            setValue(i, fold.absorb(value(i), part));
        }
    }

    /** A new accumulator. The queue must not be empty. */
    @OutOfLine
    ACC total(Fold<?, ACC, ?> fold) throws Exception {
        if (frontSize == 0) {
            return fold.copy(requireNonNull(back));
        }
        ACC front = fold.copy(value(0));
        return back == null ? front : fold.absorb(front, back);
    }

    @OutOfLine
    void removeBefore(long time, Fold<?, ACC, ?> fold) throws Exception {
        int count = 0;
        while (count < size() && time(count) < time) {
            count++;
        }
        remove(0, count);
        frontSize -= count;
        if (frontSize < 0) {
            for (int i = size() - 2; i >= 0; i--) {
                setValue(i, fold.absorb(value(i), value(i + 1)));
            }
            frontSize = size();
            back = null;
        }
    }

    void writeQueue(StateCodec<ACC> accumulators, DataOutputView target) throws IOException {
        target.writeLong(passed);
        target.writeVarInt(frontSize);
        Layouts.writeOptional(back, accumulators, target);
        write(accumulators, target);
    }

    static <ACC> SliceQueue<ACC> readQueue(StateCodec<ACC> accumulators, DataInputView source) throws IOException {
        SliceQueue<ACC> queue = new SliceQueue<>(source.readLong());
        queue.frontSize = source.readVarInt();
        queue.back = Layouts.readOptional(accumulators, source);
        queue.read(accumulators, source);
        return queue;
    }

    static <K, ACC> long leastPassed(KeyTable<K, SliceQueue<ACC>> queues) throws Exception {
        long[] least = {Long.MAX_VALUE};
        queues.forEach((key, queue) -> least[0] = Math.min(least[0], queue.passed));
        return least[0];
    }
}
