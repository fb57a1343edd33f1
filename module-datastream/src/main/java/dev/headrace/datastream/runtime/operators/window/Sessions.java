package dev.headrace.datastream.runtime.operators.window;

import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.runtime.state.TimeOrdered;
import org.jspecify.annotations.Nullable;

/** The open sessions of one key, which never touch. The latest, which most records join, is held without a list. */
final class Sessions<ACC> {
    long start;
    long end;

    @Nullable
    ACC accumulator;
    /** When the key is next looked at: no later than the last millisecond of its first session. */
    long wakeTime = Long.MAX_VALUE;
    // By their ends, with their starts as second times.
    private @Nullable TimeOrdered<ACC> earlier;

    Sessions(long start, long end, @Nullable ACC accumulator) {
        this.start = start;
        this.end = end;
        this.accumulator = accumulator;
    }

    /** Opens a session after all the others. */
    void append(long newStart, long newEnd, @Nullable ACC contents) {
        insertEarlier(earlierCount(), start, end, accumulator);
        start = newStart;
        end = newEnd;
        accumulator = contents;
    }

    /**
     * Adds a record that is before the latest session's start, merging all that its window touches. Answers false, and
     * changes nothing, if it touches none and its own window has passed.
     */
    <IN> boolean addEarly(long from, long to, IN value, Fold<IN, ACC, ?> fold, long passed) throws Exception {
        TimeOrdered<ACC> list = earlier;
        int first = list == null ? 0 : list.firstAtOrAfter(from);
        int after = first;
        long mergedStart = from;
        long mergedEnd = to;
        ACC merged = null;
        for (; list != null && after < list.size() && list.secondTime(after) <= to; after++) {
            mergedStart = Math.min(mergedStart, list.secondTime(after));
            mergedEnd = Math.max(mergedEnd, list.time(after));
            merged = merge(merged, list.value(after), fold);
        }
        if (to >= start) {
            accumulator = fold.add(merge(merged, accumulator, fold), value);
            start = mergedStart;
            end = Math.max(end, mergedEnd);
            if (list != null) {
                list.remove(first, after);
            }
        } else if (list != null && after > first) {
            list.setTimes(first, mergedEnd, mergedStart);
            list.setValue(first, fold.add(merged, value));
            list.remove(first + 1, after);
        } else if (to - 1 > passed) {
            insertEarlier(first, from, to, fold.add(null, value));
        } else {
            return false;
        }
        return true;
    }

    private @Nullable ACC merge(@Nullable ACC first, @Nullable ACC second, Fold<?, ACC, ?> fold) throws Exception {
        if (first == null) {
            return second;
        }
        return second == null ? first : fold.merge(first, second);
    }

    private void insertEarlier(int index, long from, long to, @Nullable ACC contents) {
        if (earlier == null) {
            earlier = new TimeOrdered<>(true);
        }
        earlier.insert(index, to, contents);
        earlier.setTimes(index, to, from);
    }

    private int earlierCount() {
        return earlier == null ? 0 : earlier.size();
    }

    long firstStart() {
        return earlier == null || earlier.size() == 0 ? start : earlier.secondTime(0);
    }

    long firstEnd() {
        return earlier == null || earlier.size() == 0 ? end : earlier.time(0);
    }

    @Nullable
    ACC firstAccumulator() {
        return earlier == null || earlier.size() == 0 ? accumulator : earlier.value(0);
    }

    /** Answers false if that was the only session, and so this object is done with. */
    boolean removeFirst() {
        if (earlier == null || earlier.size() == 0) {
            return false;
        }
        earlier.remove(0, 1);
        return true;
    }
}
