package dev.headrace.datastream.windowing;

import java.time.Duration;

/** Windows of one size that follow each other without gap or overlap, in event time. */
public final class TumblingEventTimeWindows extends AlignedWindows {
    private static final long serialVersionUID = 1L;

    private TumblingEventTimeWindows(Duration size, Duration offset, WindowStagger stagger) {
        super(size, size, offset, stagger, true);
    }

    /** Windows aligned with the epoch. */
    public static TumblingEventTimeWindows of(Duration size) {
        return of(size, Duration.ZERO);
    }

    /** Windows shifted from the epoch, such as days that start at midnight in another time zone. */
    public static TumblingEventTimeWindows of(Duration size, Duration offset) {
        return of(size, offset, WindowStagger.ALIGNED);
    }

    public static TumblingEventTimeWindows of(Duration size, Duration offset, WindowStagger stagger) {
        return new TumblingEventTimeWindows(size, offset, stagger);
    }
}
