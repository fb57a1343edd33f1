package dev.headrace.datastream.runtime.state;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.jit.OutOfLine;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One key's values in order of time, in arrays. Adding near the end and removing from the start are cheap, as suits
 * streams that are nearly in order; where a change would shift many entries, they move to {@link Chunks}. An entry may have a second time, which plays no part in the order.
 */
public class TimeOrdered<V> {
    // 1 if each entry has a second time, which follows its first in the array.
    private final int wide;
    private long[] times;
    // Where keys are many, most have an entry or two.
    private @Nullable Object[] values = new Object[2];
    private int head;
    private int size;
    // If set, it has the entries, and the arrays are empty.
    private @Nullable Chunks<V> chunks;

    public TimeOrdered(boolean withSecondTimes) {
        wide = withSecondTimes ? 1 : 0;
        times = new long[values.length << wide];
    }

    public final int size() {
        return size;
    }

    public final long time(int index) {
        return chunks == null
                ? times[(head + index) << wide]
                : chunks.seek(index).time(chunks.within(index));
    }

    public final long secondTime(int index) {
        return chunks == null
                ? times[((head + index) << wide) + 1]
                : chunks.seek(index).secondTime(chunks.within(index));
    }

    @SuppressWarnings({"unchecked", "NullAway"})
    public final V value(int index) {
        return chunks == null ? (V) values[head + index] : chunks.seek(index).value(chunks.within(index));
    }

    /** Reads the end of the arrays, for {@link Scattered#touch}. */
    public final int touchLast() {
        int last = chunks == null ? Math.max(0, head + size - 1) : 0;
        return (int) times[last << wide] + (values[last] == null ? 0 : 1);
    }

    public final void setTimes(int index, long time, long secondTime) {
        if (chunks != null) {
            chunks.seek(index).setTimes(chunks.within(index), time, secondTime);
            return;
        }
        times[(head + index) << 1] = time;
        times[((head + index) << 1) + 1] = secondTime;
    }

    /** Leaves a value that was changed in place alone, which spares a collector barrier. */
    @SuppressWarnings("ReferenceEquality")
    public final void setValue(int index, @Nullable V value) {
        if (chunks != null) {
            chunks.seek(index).setValue(chunks.within(index), value);
        } else if (values[head + index] != value) {
            values[head + index] = value;
        }
    }

    /** The index of the first entry that is later than the time, or the size. It searches from the end. */
    public final int firstAfter(long time) {
        int high = size;
        int step = 1;
        while (step <= high && time(high - step) > time) {
            high -= step;
            step *= 2;
        }
        int low = Math.max(0, high - step + 1);
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (time(middle) > time) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    public final int firstAtOrAfter(long time) {
        return time == Long.MIN_VALUE ? 0 : firstAfter(time - 1);
    }

    @OutOfLine
    public final void insert(int index, long time, @Nullable V value) {
        if (chunks != null || size - index > Chunks.LIMIT) {
            chunked().insert(index, time, value);
            size++;
            return;
        }
        if (head + size == values.length) {
            moveTo(Math.multiplyExact(2, size));
        }
        int at = head + index;
        if (index < size) {
            System.arraycopy(times, at << wide, times, (at + 1) << wide, (size - index) << wide);
            System.arraycopy(values, at, values, at + 1, size - index);
        }
        times[at << wide] = time;
        values[at] = value;
        size++;
    }

    /** Removes the entries from {@code from}, inclusive, to {@code to}, exclusive. */
    @OutOfLine
    public final void remove(int from, int to) {
        if (from == to) {
            return;
        }
        if (chunks != null || (from > 0 && size - to > Chunks.LIMIT)) {
            removeFromChunks(from, to);
            return;
        }
        if (from == 0) {
            Arrays.fill(values, head, head + to, null);
            head += to;
        } else {
            System.arraycopy(times, (head + to) << wide, times, (head + from) << wide, (size - to) << wide);
            System.arraycopy(values, head + to, values, head + from, size - to);
            Arrays.fill(values, head + size - (to - from), head + size, null);
        }
        size -= to - from;
        if (size == 0) {
            head = 0;
        }
        if (values.length > 64 && size < values.length / 16) {
            moveTo(4 * size);
        }
    }

    private Chunks<V> chunked() {
        if (chunks == null) {
            chunks = new Chunks<>(this);
            takeArraysOf(new TimeOrdered<>(wide == 1));
        }
        return chunks;
    }

    private void removeFromChunks(int from, int to) {
        chunked().remove(from, to);
        size -= to - from;
        TimeOrdered<V> only = chunked().only();
        if (only != null) {
            takeArraysOf(only);
            chunks = null;
        }
    }

    private void takeArraysOf(TimeOrdered<V> other) {
        times = other.times;
        values = other.values;
        head = other.head;
    }

    /** The entries must be in the arrays, and the range must not be empty. */
    final TimeOrdered<V> copyOfRange(int from, int to) {
        TimeOrdered<V> copy = new TimeOrdered<>(wide == 1);
        copy.times = Arrays.copyOfRange(times, (head + from) << wide, (head + to) << wide);
        copy.values = Arrays.copyOfRange(values, head + from, head + to);
        copy.size = to - from;
        return copy;
    }

    private void moveTo(int wanted) {
        int capacity = Math.max(4, wanted);
        long[] newTimes = new long[capacity << wide];
        System.arraycopy(times, head << wide, newTimes, 0, size << wide);
        times = newTimes;
        values = Arrays.copyOfRange(values, head, head + capacity);
        head = 0;
    }

    /** Writes the number of entries, and for each its times and its value, which is optional if it has two. */
    public final void write(StateCodec<V> codec, DataOutputView target) throws IOException {
        target.writeVarInt(size);
        for (int i = 0; i < size; i++) {
            target.writeLong(time(i));
            if (wide == 1) {
                target.writeLong(secondTime(i));
                Layouts.writeOptional(value(i), codec, target);
            } else {
                codec.write(value(i), target);
            }
        }
    }

    /** Appends what {@link #write} wrote. */
    public final void read(StateCodec<V> codec, DataInputView source) throws IOException {
        for (int left = Layouts.readCount(source); left > 0; left--) {
            long time = source.readLong();
            if (wide == 1) {
                long secondTime = source.readLong();
                insert(size, time, Layouts.readOptional(codec, source));
                setTimes(size - 1, time, secondTime);
            } else {
                insert(size, time, codec.read(source));
            }
        }
    }
}
