package dev.headrace.datastream.runtime.heap;

import dev.headrace.memory.jit.OutOfLine;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A priority queue of times, earliest first. Each may carry a table's key: as a tag, and as an object if it has one. */
final class TimeHeap {
    // Four children share a cache line, and halve the depth.
    private static final int CHILDREN = 4;

    // Each entry's time, then its tag.
    private long[] entries = new long[32];
    private @Nullable Object @Nullable [] keys;
    private int size;

    int size() {
        return size;
    }

    void clear() {
        entries = new long[32];
        keys = null;
        size = 0;
    }

    boolean isDue(long time) {
        return size > 0 && entries[0] <= time;
    }

    /** {@code Long.MAX_VALUE} if the heap is empty. */
    long earliest() {
        return size == 0 ? Long.MAX_VALUE : entries[0];
    }

    long earliestTag() {
        return entries[1];
    }

    @Nullable
    Object earliestKey() {
        return keys == null ? null : keys[0];
    }

    @OutOfLine
    void add(long time, long tag, @Nullable Object key) {
        if (2 * size == entries.length) {
            resize(Math.multiplyExact(2, size));
        }
        if (key != null && keys == null) {
            keys = new Object[entries.length / 2];
        }
        int hole = size++;
        while (hole > 0 && entries[2 * ((hole - 1) / CHILDREN)] > time) {
            move((hole - 1) / CHILDREN, hole);
            hole = (hole - 1) / CHILDREN;
        }
        entries[2 * hole] = time;
        entries[2 * hole + 1] = tag;
        if (keys != null) {
            keys[hole] = key;
        }
    }

    @OutOfLine
    void removeEarliest() {
        long last = entries[2 * --size];
        int hole = 0;
        for (int first = 1; first < size; first = CHILDREN * hole + 1) {
            int least = first;
            long leastTime = entries[2 * first];
            for (int child = first + 1; child < Math.min(first + CHILDREN, size); child++) {
                long time = entries[2 * child];
                least = time < leastTime ? child : least;
                leastTime = Math.min(time, leastTime);
            }
            if (leastTime >= last) {
                break;
            }
            move(least, hole);
            hole = least;
        }
        move(size, hole);
        if (keys != null) {
            keys[size] = null;
        }
        if (entries.length > 128 && size < entries.length / 16) {
            resize(entries.length / 4);
        }
    }

    private void move(int from, int to) {
        entries[2 * to] = entries[2 * from];
        entries[2 * to + 1] = entries[2 * from + 1];
        if (keys != null) {
            keys[to] = keys[from];
        }
    }

    private void resize(int capacity) {
        entries = Arrays.copyOf(entries, Math.multiplyExact(2, capacity));
        if (keys != null) {
            keys = Arrays.copyOf(keys, capacity);
        }
    }
}
