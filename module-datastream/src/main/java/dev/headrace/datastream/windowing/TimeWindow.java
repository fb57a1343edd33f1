package dev.headrace.datastream.windowing;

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
}
