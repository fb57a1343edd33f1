package dev.headrace.datastream.windowing;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The time from {@code start}, inclusive, to {@code end}, exclusive. */
public class TimeWindow extends Window {
    private final long start;
    private final long end;

    public TimeWindow(long start, long end) {
        this.start = start;
        this.end = end;
    }

    /** The start of the window that holds {@code timestamp}, among windows that begin at {@code offset} and every {@code size} from it. */
    public static long getWindowStartWithOffset(long timestamp, long offset, long size) {
        return timestamp - Math.floorMod(timestamp - offset, size);
    }

    /** Reports each run of windows that overlap or touch, with the window that covers it. */
    public static void mergeWindows(
            Collection<TimeWindow> windows, MergingWindowAssigner.MergeCallback<TimeWindow> callback) {
        List<TimeWindow> sorted = new ArrayList<>(windows);
        sorted.sort(Comparator.comparingLong(TimeWindow::getStart));
        int next = 0;
        while (next < sorted.size()) {
            int first = next++;
            TimeWindow cover = sorted.get(first);
            while (next < sorted.size() && cover.intersects(sorted.get(next))) {
                cover = cover.cover(sorted.get(next++));
            }
            if (next - first > 1) {
                callback.merge(new LinkedHashSet<>(sorted.subList(first, next)), cover);
            }
        }
    }

    public long getStart() {
        return start;
    }

    public long getEnd() {
        return end;
    }

    @Override
    public long maxTimestamp() {
        return end - 1;
    }

    /** Whether the two overlap or touch. */
    public boolean intersects(TimeWindow other) {
        return start <= other.end && other.start <= end;
    }

    /** The smallest window that holds both. */
    public TimeWindow cover(TimeWindow other) {
        return new TimeWindow(Math.min(start, other.start), Math.max(end, other.end));
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof TimeWindow that && start == that.start && end == that.end;
    }

    @Override
    public final int hashCode() {
        return Long.hashCode(start * 0x9E3779B97F4A7C15L + end);
    }

    @Override
    public String toString() {
        return "TimeWindow{start=" + start + ", end=" + end + "}";
    }

    /** For the {@link WindowAssigner#getWindowSerializer} of assigners that make time windows. */
    public static final class Serializer extends TypeSerializer<TimeWindow> {
        private static final long serialVersionUID = 1L;

        public Serializer() {}

        @Override
        public void serialize(TimeWindow window, DataOutputView target) throws IOException {
            target.writeLong(window.start);
            target.writeLong(window.end);
        }

        @Override
        public TimeWindow deserialize(DataInputView source) throws IOException {
            return new TimeWindow(source.readLong(), source.readLong());
        }

        @Override
        public TimeWindow copy(TimeWindow window) {
            return window;
        }

        @Override
        public boolean isImmutableType() {
            return true;
        }
    }
}
