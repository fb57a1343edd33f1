package dev.headrace.datastream.windowing;

import java.time.Duration;

/** Windows of one size that follow each other without gap or overlap, in processing time. */
public final class TumblingProcessingTimeWindows extends AlignedWindows {
    private static final long serialVersionUID = 1L;

    private TumblingProcessingTimeWindows(Duration size, Duration offset, WindowStagger stagger) {
        super(size, size, offset, stagger, false);
    }

    /** Windows aligned with the epoch. */
    public static TumblingProcessingTimeWindows of(Duration size) {
        return of(size, Duration.ZERO);
    }

    /** Windows shifted from the epoch, such as days that start at midnight in another time zone. */
    public static TumblingProcessingTimeWindows of(Duration size, Duration offset) {
        return of(size, offset, WindowStagger.ALIGNED);
    }

    public static TumblingProcessingTimeWindows of(Duration size, Duration offset, WindowStagger stagger) {
        return new TumblingProcessingTimeWindows(size, offset, stagger);
    }
}
