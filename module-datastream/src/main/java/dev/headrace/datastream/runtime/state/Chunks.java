package dev.headrace.datastream.runtime.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of a long {@link TimeOrdered} in short runs, so that a change in the middle shifts only one of them. */
final class Chunks<V> {
    /** A chunk is split when it reaches this size. */
    static final int LIMIT = 2048;

    private final List<TimeOrdered<V>> chunks = new ArrayList<>();
    // The index of each chunk's first entry.
    private int[] starts;
    // The chunk that was sought last, and is nearly always the next.
    private int current;

    /** Copies the entries, of which there must be some. */
    Chunks(TimeOrdered<V> entries) {
        starts = new int[entries.size() / (LIMIT / 2) + 1];
        for (int from = 0; from < entries.size(); from += LIMIT / 2) {
            starts[chunks.size()] = from;
            chunks.add(entries.copyOfRange(from, Math.min(entries.size(), from + LIMIT / 2)));
        }
    }

    /** The chunk that holds the index, or the last one for the index after all entries. */
    TimeOrdered<V> seek(int index) {
        if (index < starts[current]
                || index >= starts[current] + chunks.get(current).size()) {
            int found = Arrays.binarySearch(starts, 0, chunks.size(), index);
            current = found >= 0 ? found : -found - 2;
        }
        return chunks.get(current);
    }

    /** Where an index is in the chunk that has just been sought for it. */
    int within(int index) {
        return index - starts[current];
    }

    /** The chunk that holds all the entries, if one does. */
    @Nullable
    TimeOrdered<V> only() {
        return chunks.size() == 1 ? chunks.get(0) : null;
    }

    void insert(int index, long time, @Nullable V value) {
        TimeOrdered<V> chunk = seek(index);
        chunk.insert(within(index), time, value);
        shiftLater(1);
        if (chunk.size() == LIMIT) {
            split(chunk);
        }
    }

    private void split(TimeOrdered<V> chunk) {
        if (chunks.size() == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        System.arraycopy(starts, current + 1, starts, current + 2, chunks.size() - current - 1);
        starts[current + 1] = starts[current] + LIMIT / 2;
        chunks.set(current, chunk.copyOfRange(0, LIMIT / 2));
        chunks.add(current + 1, chunk.copyOfRange(LIMIT / 2, LIMIT));
    }

    void remove(int from, int to) {
        for (int left = to - from; left > 0; ) {
            TimeOrdered<V> chunk = seek(from);
            int count = Math.min(left, chunk.size() - within(from));
            chunk.remove(within(from), within(from) + count);
            shiftLater(-count);
            left -= count;
            if (chunk.size() == 0 && chunks.size() > 1) {
                chunks.remove(current);
                System.arraycopy(starts, current + 1, starts, current, chunks.size() - current);
                current = 0;
            }
        }
    }

    private void shiftLater(int by) {
        for (int i = current + 1, count = chunks.size(); i < count; i++) {
            starts[i] += by;
        }
    }
}
