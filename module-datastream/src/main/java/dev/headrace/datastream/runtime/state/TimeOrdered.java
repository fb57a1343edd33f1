package dev.headrace.datastream.runtime.state;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One key's values in order of time, in arrays. Adding near the end and removing from the start are cheap, as suits
 * streams that are nearly in order. An entry may have a second time, which plays no part in the order.
 */
public class TimeOrdered<V> {
    // 1 if each entry has a second time, which follows its first in the array.
    private final int wide;
    private long[] times;
    private @Nullable Object[] values = new Object[4];
    private int head;
    private int size;

    public TimeOrdered(boolean withSecondTimes) {
        wide = withSecondTimes ? 1 : 0;
        times = new long[values.length << wide];
    }

    public final int size() {
        return size;
    }

    public final long time(int index) {
        return times[(head + index) << wide];
    }

    public final long secondTime(int index) {
        return times[((head + index) << wide) + 1];
    }

    @SuppressWarnings({"unchecked", "NullAway"})
    public final V value(int index) {
        return (V) values[head + index];
    }

    public final void setTimes(int index, long time, long secondTime) {
        times[(head + index) << 1] = time;
        times[((head + index) << 1) + 1] = secondTime;
    }

    /** Leaves a value that was changed in place alone, which spares a collector barrier. */
    @SuppressWarnings("ReferenceEquality")
    public final void setValue(int index, @Nullable V value) {
        if (values[head + index] != value) {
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

    public final void insert(int index, long time, @Nullable V value) {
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
    public final void remove(int from, int to) {
        if (from == to) {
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

    private void moveTo(int wanted) {
        int capacity = Math.max(4, wanted);
        long[] newTimes = new long[capacity << wide];
        System.arraycopy(times, head << wide, newTimes, 0, size << wide);
        times = newTimes;
        values = Arrays.copyOfRange(values, head, head + capacity);
        head = 0;
    }
}
