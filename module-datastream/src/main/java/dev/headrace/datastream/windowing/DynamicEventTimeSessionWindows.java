package dev.headrace.datastream.windowing;

/** Sessions in event time whose records each bring their own gap. */
public final class DynamicEventTimeSessionWindows<T> extends SessionWindows<T> {
    private static final long serialVersionUID = 1L;

    private DynamicEventTimeSessionWindows(SessionWindowTimeGapExtractor<T> gap) {
        super(gap, true);
    }

    public static <T> DynamicEventTimeSessionWindows<T> withDynamicGap(SessionWindowTimeGapExtractor<T> gap) {
        return new DynamicEventTimeSessionWindows<>(gap);
    }
}
