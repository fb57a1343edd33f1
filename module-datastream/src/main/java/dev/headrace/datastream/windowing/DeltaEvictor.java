package dev.headrace.datastream.windowing;

import static java.util.Objects.requireNonNull;

import java.util.function.Predicate;

/** Keeps the records that are nearer than a threshold to the one that came last. */
public final class DeltaEvictor<T, W extends Window> extends OnePassEvictor<T, W> {
    private static final long serialVersionUID = 1L;

    private final double threshold;
    private final DeltaFunction<T> distance;

    private DeltaEvictor(double threshold, DeltaFunction<T> distance, boolean after) {
        super(after);
        this.threshold = threshold;
        this.distance = distance;
    }

    public static <T, W extends Window> DeltaEvictor<T, W> of(double threshold, DeltaFunction<T> distance) {
        return of(threshold, distance, false);
    }

    public static <T, W extends Window> DeltaEvictor<T, W> of(
            double threshold, DeltaFunction<T> distance, boolean doEvictAfter) {
        return new DeltaEvictor<>(threshold, distance, doEvictAfter);
    }

    @Override
    Predicate<TimestampedValue<T>> victims(Iterable<TimestampedValue<T>> elements, int size) {
        TimestampedValue<T> last = null;
        for (TimestampedValue<T> element : elements) {
            last = element;
        }
        TimestampedValue<T> newest = last;
        return element ->
                distance.getDelta(element.getValue(), requireNonNull(newest).getValue()) >= threshold;
    }
}
