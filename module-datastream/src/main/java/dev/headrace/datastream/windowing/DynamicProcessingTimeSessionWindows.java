package dev.headrace.datastream.windowing;

/** Sessions in processing time whose records each bring their own gap. */
public final class DynamicProcessingTimeSessionWindows<T> extends SessionWindows<T> {
    private static final long serialVersionUID = 1L;

    private DynamicProcessingTimeSessionWindows(SessionWindowTimeGapExtractor<T> gap) {
        super(gap, false);
    }

    public static <T> DynamicProcessingTimeSessionWindows<T> withDynamicGap(SessionWindowTimeGapExtractor<T> gap) {
        return new DynamicProcessingTimeSessionWindows<>(gap);
    }
}
