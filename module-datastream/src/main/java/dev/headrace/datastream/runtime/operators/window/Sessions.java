package dev.headrace.datastream.runtime.operators.window;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.runtime.operators.fold.Fold;
import dev.headrace.datastream.runtime.state.Layouts;
import dev.headrace.datastream.runtime.state.Scattered;
import dev.headrace.datastream.runtime.state.StateCodec;
import dev.headrace.datastream.runtime.state.TimeOrdered;
import dev.headrace.datastream.runtime.state.WakeUps;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.memory.jit.OutOfLine;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The open sessions of one key, which never touch. The latest, which most records join, is held without a list. */
final class Sessions<ACC> implements WakeUps.Sleeper, Scattered {
    /** The index of the latest session. */
    static final int LATEST = -1;
    /** No index: the window touches no session, and has passed. */
    static final int TOO_LATE = -2;

    /** When the key is next looked at: no later than the last millisecond of its first session. */
    long wakeTime = Long.MAX_VALUE;

    private long start;
    private long end;
    private @Nullable ACC accumulator;
    // By their ends, with their starts as second times.
    private @Nullable TimeOrdered<ACC> earlier;

    Sessions(long start, long end) {
        this.start = start;
        this.end = end;
    }

    /** Makes one session of a record's window and all that it touches, and returns that session's index. */
    int cover(long from, long to, Fold<?, ACC, ?> fold, long passed) throws Exception {
        if (from < start) {
            return coverEarly(from, to, fold, passed);
        }
        if (from > end) {
            startAnother(from);
        }
        end = Math.max(end, to);
        return LATEST;
    }

    @OutOfLine
    private void startAnother(long from) {
        insertEarlier(earlier == null ? 0 : earlier.size(), start, end, accumulator);
        start = from;
        accumulator = null;
    }

    @OutOfLine
    private int coverEarly(long from, long to, Fold<?, ACC, ?> fold, long passed) throws Exception {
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
            setAccumulator(LATEST, merge(merged, accumulator, fold));
            start = mergedStart;
            end = Math.max(end, mergedEnd);
            if (list != null) {
                list.remove(first, after);
            }
            return LATEST;
        }
        if (list != null && after > first) {
            list.setTimes(first, mergedEnd, mergedStart);
            list.setValue(first, merged);
            list.remove(first + 1, after);
        } else if (to - 1 > passed) {
            insertEarlier(first, from, to, null);
        } else {
            return TOO_LATE;
        }
        return first;
    }

    @Nullable
    ACC accumulator(int index) {
        return index == LATEST ? accumulator : requireNonNull(earlier).value(index);
    }

    @SuppressWarnings("ReferenceEquality")
    void setAccumulator(int index, @Nullable ACC changed) {
        if (index != LATEST) {
            requireNonNull(earlier).setValue(index, changed);
        } else if (changed != accumulator) {
            accumulator = changed;
        }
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

    @Override
    public long wakeTime() {
        return wakeTime;
    }

    @Override
    public int depth() {
        return 1;
    }

    @Override
    public int touch(int distance) {
        return Scattered.touch(accumulator) + Scattered.touch(earlier);
    }

    void write(StateCodec<ACC> accumulators, DataOutputView target) throws IOException {
        target.writeLong(start);
        target.writeLong(end);
        target.writeLong(wakeTime);
        Layouts.writeOptional(accumulator, accumulators, target);
        if (earlier == null) {
            target.writeVarInt(0);
        } else {
            earlier.write(accumulators, target);
        }
    }

    static <ACC> Sessions<ACC> read(StateCodec<ACC> accumulators, DataInputView source) throws IOException {
        Sessions<ACC> sessions = new Sessions<>(source.readLong(), source.readLong());
        sessions.wakeTime = source.readLong();
        sessions.accumulator = Layouts.readOptional(accumulators, source);
        if (source.peek() == 0) {
            source.skipBytesToRead(1);
        } else {
            sessions.earlier = new TimeOrdered<>(true);
            sessions.earlier.read(accumulators, source);
        }
        return sessions;
    }
}
