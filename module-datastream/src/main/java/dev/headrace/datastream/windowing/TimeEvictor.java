package dev.headrace.datastream.windowing;

import dev.headrace.datastream.spi.support.Times;
import java.time.Duration;
import java.util.function.Predicate;

/** Keeps the records that are less than a span older than the window's latest. Those without a timestamp stay. */
public final class TimeEvictor<W extends Window> extends OnePassEvictor<Object, W> {
    private static final long serialVersionUID = 1L;

    private final long span;

    private TimeEvictor(long span, boolean after) {
        super(after);
        this.span = span;
    }

    public static <W extends Window> TimeEvictor<W> of(Duration span) {
        return of(span, false);
    }

    public static <W extends Window> TimeEvictor<W> of(Duration span, boolean doEvictAfter) {
        return new TimeEvictor<>(span.toMillis(), doEvictAfter);
    }

    @Override
    Predicate<TimestampedValue<Object>> victims(Iterable<TimestampedValue<Object>> elements, int size) {
        long latest = Long.MIN_VALUE;
        for (TimestampedValue<Object> element : elements) {
            if (element.hasTimestamp()) {
                latest = Math.max(latest, element.getTimestamp());
            }
        }
        long cutoff = Times.plus(latest, -span);
        return element -> element.hasTimestamp() && element.getTimestamp() <= cutoff;
    }
}
