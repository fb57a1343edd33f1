package dev.headrace.datastream.windowing;

import java.time.Duration;

/** Windows of one size that start every {@code slide}, in event time. */
public final class SlidingEventTimeWindows extends AlignedWindows {
    private static final long serialVersionUID = 1L;

    private SlidingEventTimeWindows(Duration size, Duration slide, Duration offset) {
        super(size, slide, offset, WindowStagger.ALIGNED, true);
    }

    /** Windows aligned with the epoch. */
    public static SlidingEventTimeWindows of(Duration size, Duration slide) {
        return of(size, slide, Duration.ZERO);
    }

    /** Windows shifted from the epoch. */
    public static SlidingEventTimeWindows of(Duration size, Duration slide, Duration offset) {
        return new SlidingEventTimeWindows(size, slide, offset);
    }
}
