package dev.headrace.datastream.windowing;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.spi.support.Shared;
import dev.headrace.datastream.spi.support.Times;
import dev.headrace.types.TypeSerializer;
import java.time.Duration;
import java.util.Collection;
import java.util.List;

/** The session assigners: each record opens a window as long as its gap, and a key's windows merge where they touch. */
public abstract class SessionWindows<T> extends MergingWindowAssigner<T, TimeWindow> {
    private static final long serialVersionUID = 1L;

    private final SessionWindowTimeGapExtractor<T> gap;
    private final boolean eventTime;

    SessionWindows(SessionWindowTimeGapExtractor<T> gap, boolean eventTime) {
        this.gap = requireNonNull(gap, "gap");
        this.eventTime = eventTime;
    }

    SessionWindows(Duration gap, boolean eventTime) {
        this(new FixedGap<>(requireGap(gap.toMillis())), eventTime);
    }

    /** Returns the milliseconds if they can be a session's gap, and throws otherwise. */
    public static long requireGap(long millis) {
        if (millis <= 0) {
            throw new IllegalArgumentException("A session's gap must be at least 1 ms, not " + millis + " ms.");
        }
        return millis;
    }

    public final SessionWindowTimeGapExtractor<T> getGapExtractor() {
        return gap;
    }

    @Override
    public final Collection<TimeWindow> assignWindows(T element, long timestamp, WindowAssignerContext context) {
        long time = eventTime ? Times.require(timestamp) : context.getCurrentProcessingTime();
        return List.of(new TimeWindow(time, Times.plus(time, requireGap(gap.extract(element)))));
    }

    @Override
    public final void mergeWindows(Collection<TimeWindow> windows, MergeCallback<TimeWindow> callback) {
        TimeWindow.mergeWindows(windows, callback);
    }

    @Override
    @SuppressWarnings("unchecked")
    public final Trigger<T, TimeWindow> getDefaultTrigger() {
        return (Trigger<T, TimeWindow>) (eventTime ? EventTimeTrigger.create() : ProcessingTimeTrigger.create());
    }

    @Override
    public final TypeSerializer<TimeWindow> getWindowSerializer(ExecutionConfig config) {
        return new TimeWindow.Serializer();
    }

    @Override
    public final boolean isEventTime() {
        return eventTime;
    }

    private record FixedGap<T>(long millis) implements SessionWindowTimeGapExtractor<T>, Shared {
        @Override
        public long extract(T element) {
            return millis;
        }
    }
}
