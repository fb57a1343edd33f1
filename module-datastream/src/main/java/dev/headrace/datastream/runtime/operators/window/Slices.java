package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.spi.state.Layouts;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.StateLayout;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.jit.OutOfLine;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Some slices of one key in order of time, in arrays. Adding near the end and removing from the start are cheap. */
sealed class Slices<ACC> permits SliceQueue {
    /** Its part is the accumulator. */
    static final StateLayout<Slices<Object>> RUN =
            Layouts.of("slices-1", (slices, parts, target) -> slices.write(parts.get(0), target), (parts, source) -> {
                Slices<Object> slices = new Slices<>();
                slices.read(parts.get(0), source);
                return slices;
            });

    private long[] times = new long[2];
    private @Nullable Object[] values = new Object[2];
    private int head;
    private int size;

    final int size() {
        return size;
    }

    final long time(int index) {
        return times[head + index];
    }

    @SuppressWarnings({"unchecked", "NullAway"})
    final ACC value(int index) {
        return (ACC) values[head + index];
    }

    /** Leaves a value that was changed in place alone, which spares a collector barrier. */
    @SuppressWarnings("ReferenceEquality")
    final void setValue(int index, ACC value) {
        if (values[head + index] != value) {
            values[head + index] = value;
        }
    }

    /** The index of the first slice at or after the time, or the size. */
    final int firstFrom(long time) {
        if (size == 0 || time(size - 1) < time) {
            return size;
        }
        int found = Arrays.binarySearch(times, head, head + size, time);
        return (found < 0 ? -found - 1 : found) - head;
    }

    final void insert(int index, long time, ACC value) {
        open(index, 1);
        times[head + index] = time;
        values[head + index] = value;
    }

    /** Inserts a range of the other's slices. */
    final void insert(int index, Slices<ACC> other, int from, int count) {
        open(index, count);
        System.arraycopy(other.times, other.head + from, times, head + index, count);
        System.arraycopy(other.values, other.head + from, values, head + index, count);
    }

    private void open(int index, int count) {
        if (head + size + count > values.length) {
            moveTo(Math.max(4, size + Math.max(size, count)));
        }
        if (index < size) {
            shift(index, count);
        }
        size += count;
    }

    final void remove(int from, int count) {
        if (from == 0) {
            Arrays.fill(values, head, head + count, null);
            head += count;
        } else {
            shift(from + count, -count);
            Arrays.fill(values, head + size - count, head + size, null);
        }
        size -= count;
        if (values.length > 64 && size < values.length / 16) {
            moveTo(4 * size + 2);
        }
    }

    private void shift(int from, int by) {
        System.arraycopy(times, head + from, times, head + from + by, size - from);
        System.arraycopy(values, head + from, values, head + from + by, size - from);
    }

    @OutOfLine
    private void moveTo(int capacity) {
        times = Arrays.copyOfRange(times, head, head + capacity);
        values = Arrays.copyOfRange(values, head, head + capacity);
        head = 0;
    }

    final void write(StateCodec<ACC> accumulators, DataOutputView target) throws IOException {
        target.writeVarInt(size);
        for (int i = 0; i < size; i++) {
            target.writeLong(time(i));
            accumulators.write(value(i), target);
        }
    }

    final void read(StateCodec<ACC> accumulators, DataInputView source) throws IOException {
        for (int left = Layouts.readCount(source); left > 0; left--) {
            insert(size, source.readLong(), accumulators.read(source));
        }
    }
}
