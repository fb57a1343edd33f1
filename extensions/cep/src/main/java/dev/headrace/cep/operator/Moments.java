package dev.headrace.cep.operator;

import dev.headrace.memory.jit.OutOfLine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Events of all keys, by their millisecond. Adding one appends to a list that was used a moment ago, and they come out
 * nearly in the order in which they were allocated, so both ends stay in the processor's caches.
 */
final class Moments<T> {
    private static final int RECENT = 2048;

    // A time that has lost its place here gets a second moment, which comes out after the first.
    private final List<@Nullable Moment<T>> recent = new ArrayList<>(Collections.nCopies(RECENT, null));
    private final PriorityQueue<Moment<T>> queue = new PriorityQueue<>();
    private long made;
    private int size;

    private record Moment<T>(long time, long serial, List<T> events) implements Comparable<Moment<T>> {
        @Override
        public int compareTo(Moment<T> other) {
            return time == other.time ? Long.compare(serial, other.serial) : Long.compare(time, other.time);
        }
    }

    int size() {
        return size;
    }

    void add(T event, long time) {
        Moment<T> moment = recent.get(slotOf(time));
        (moment != null && moment.time() == time ? moment : begin(time))
                .events()
                .add(event);
        size++;
    }

    @OutOfLine
    private Moment<T> begin(long time) {
        Moment<T> moment = new Moment<>(time, made++, new ArrayList<>());
        recent.set(slotOf(time), moment);
        queue.add(moment);
        return moment;
    }

    // Folded, since timestamps are often whole seconds.
    private static int slotOf(long time) {
        return (int) (time + (time >>> 11)) & (RECENT - 1);
    }

    boolean isDue(long time) {
        return size > 0 && earliest() <= time;
    }

    /** {@code Long.MAX_VALUE} if there is none. */
    long earliest() {
        Moment<T> first = queue.peek();
        return first == null ? Long.MAX_VALUE : first.time();
    }

    /** Removes the events of the earliest time, and returns them in order of arrival. */
    List<T> takeEarliest() {
        Moment<T> first = queue.remove();
        while (!queue.isEmpty() && earliest() == first.time()) {
            first.events().addAll(queue.remove().events());
        }
        Moment<T> cached = recent.get(slotOf(first.time()));
        if (cached != null && cached.time() == first.time()) {
            recent.set(slotOf(first.time()), null);
        }
        size -= first.events().size();
        return first.events();
    }
}
