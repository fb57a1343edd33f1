package dev.headrace.datastream.windowing;

import java.util.Collection;
import java.util.Iterator;
import java.util.function.Predicate;

/** An evictor that acts either before the function or after it. */
abstract class OnePassEvictor<T, W extends Window> implements Evictor<T, W> {
    private static final long serialVersionUID = 1L;

    private final boolean after;

    OnePassEvictor(boolean after) {
        this.after = after;
    }

    /** Which records go. The test is applied once to each, in order. */
    abstract Predicate<TimestampedValue<T>> victims(Iterable<TimestampedValue<T>> elements, int size);

    @Override
    public final void evictBefore(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context) {
        if (!after) {
            evict(elements, size);
        }
    }

    @Override
    public final void evictAfter(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context) {
        if (after) {
            evict(elements, size);
        }
    }

    private void evict(Iterable<TimestampedValue<T>> elements, int size) {
        Predicate<TimestampedValue<T>> victims = victims(elements, size);
        // Removing one by one would shift the rest of a list each time.
        if (elements instanceof Collection<TimestampedValue<T>> collection) {
            collection.removeIf(victims);
            return;
        }
        for (Iterator<TimestampedValue<T>> each = elements.iterator(); each.hasNext(); ) {
            if (victims.test(each.next())) {
                each.remove();
            }
        }
    }
}
