package dev.headrace.datastream.windowing;

import java.time.Duration;

/** Windows of one size that start every {@code slide}, in processing time. */
public final class SlidingProcessingTimeWindows extends AlignedWindows {
    private static final long serialVersionUID = 1L;

    private SlidingProcessingTimeWindows(Duration size, Duration slide, Duration offset) {
        super(size, slide, offset, WindowStagger.ALIGNED, false);
    }

    /** Windows aligned with the epoch. */
    public static SlidingProcessingTimeWindows of(Duration size, Duration slide) {
        return of(size, slide, Duration.ZERO);
    }

    /** Windows shifted from the epoch. */
    public static SlidingProcessingTimeWindows of(Duration size, Duration slide, Duration offset) {
        return new SlidingProcessingTimeWindows(size, slide, offset);
    }
}
