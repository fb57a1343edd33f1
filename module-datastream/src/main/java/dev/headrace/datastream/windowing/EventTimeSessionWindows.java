package dev.headrace.datastream.windowing;

import java.time.Duration;

/** Sessions that end when a key has had no record for a gap, in event time. */
public final class EventTimeSessionWindows extends SessionWindows<Object> {
    private static final long serialVersionUID = 1L;

    private EventTimeSessionWindows(Duration gap) {
        super(gap, true);
    }

    public static EventTimeSessionWindows withGap(Duration gap) {
        return new EventTimeSessionWindows(gap);
    }

    public static <T> DynamicEventTimeSessionWindows<T> withDynamicGap(SessionWindowTimeGapExtractor<T> gap) {
        return DynamicEventTimeSessionWindows.withDynamicGap(gap);
    }
}
