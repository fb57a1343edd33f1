package dev.headrace.datastream.windowing;

import java.time.Duration;

/** Windows of one size that follow each other without gap or overlap, in event time. */
public final class TumblingEventTimeWindows extends WindowAssigner<Object, TimeWindow> {
    private static final long serialVersionUID = 1L;

    private final long size;
    private final long offset;

    private TumblingEventTimeWindows(long size, long offset) {
        if (size <= 0 || Math.abs(offset) >= size) {
            throw new IllegalArgumentException(
                    "Tumbling windows need a size of at least 1 ms and an offset smaller than it, not %d ms and %d ms."
                            .formatted(size, offset));
        }
        this.size = size;
        this.offset = offset;
    }

    /** Windows aligned with the epoch. */
    public static TumblingEventTimeWindows of(Duration size) {
        return of(size, Duration.ZERO);
    }

    /** Windows shifted from the epoch, such as days that start at midnight in another time zone. */
    public static TumblingEventTimeWindows of(Duration size, Duration offset) {
        return new TumblingEventTimeWindows(size.toMillis(), offset.toMillis());
    }

    /** In milliseconds. */
    public long getSize() {
        return size;
    }

    /** In milliseconds. */
    public long getOffset() {
        return offset;
    }
}
