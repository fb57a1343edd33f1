package dev.headrace.datastream.windowing;

import java.util.function.Predicate;

/** Keeps the records that came last. */
public final class CountEvictor<W extends Window> extends OnePassEvictor<Object, W> {
    private static final long serialVersionUID = 1L;

    private final long count;

    private CountEvictor(long count, boolean after) {
        super(after);
        this.count = count;
    }

    public static <W extends Window> CountEvictor<W> of(long count) {
        return of(count, false);
    }

    public static <W extends Window> CountEvictor<W> of(long count, boolean doEvictAfter) {
        return new CountEvictor<>(count, doEvictAfter);
    }

    @Override
    Predicate<TimestampedValue<Object>> victims(Iterable<TimestampedValue<Object>> elements, int size) {
        long[] remaining = {size};
        return element -> remaining[0]-- > count;
    }
}
