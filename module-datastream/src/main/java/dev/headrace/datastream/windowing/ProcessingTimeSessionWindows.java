package dev.headrace.datastream.windowing;

import java.time.Duration;

/** Sessions that end when a key has had no record for a gap, in processing time. */
public final class ProcessingTimeSessionWindows extends SessionWindows<Object> {
    private static final long serialVersionUID = 1L;

    private ProcessingTimeSessionWindows(Duration gap) {
        super(gap, false);
    }

    public static ProcessingTimeSessionWindows withGap(Duration gap) {
        return new ProcessingTimeSessionWindows(gap);
    }

    public static <T> DynamicProcessingTimeSessionWindows<T> withDynamicGap(SessionWindowTimeGapExtractor<T> gap) {
        return DynamicProcessingTimeSessionWindows.withDynamicGap(gap);
    }
}
