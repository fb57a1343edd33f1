package dev.headrace.datastream.runtime.operators.async;

import dev.headrace.datastream.runtime.operators.StoredList;
import dev.headrace.datastream.spi.operator.Output;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds results, and changes of time, until it is their turn. Task's thread only.
 *
 * <p>Requests stand in groups, and only the first group's results may leave. Ordered requests are a group each;
 * unordered ones share a group until time changes.
 */
final class ResultQueue<IN, T> {
    private final boolean ordered;
    private final int capacity;
    private final Output<T> output;
    private final Deque<Group<IN, T>> groups = new ArrayDeque<>();
    // The requests whose results have not left, linked by age.
    private @Nullable Place<IN, T> newest;
    private int requests;
    private int timeChanges;

    ResultQueue(boolean ordered, int capacity, Output<T> output) {
        this.ordered = ordered;
        this.capacity = capacity;
        this.output = output;
    }

    boolean isFull() {
        return requests >= capacity || timeChanges >= capacity;
    }

    boolean isEmpty() {
        return groups.isEmpty();
    }

    /** Makes a place for a request's results. */
    Place<IN, T> reserve(IN input, long timestamp) {
        Group<IN, T> group = groups.peekLast();
        if (ordered || group == null || group.timeChange != null) {
            group = new Group<>(null);
            groups.add(group);
        }
        group.outstanding++;
        requests++;
        Place<IN, T> place = new Place<>(group, input, timestamp);
        place.older = newest;
        if (newest != null) {
            newest.newer = place;
        }
        newest = place;
        return place;
    }

    private void unlink(Place<IN, T> place) {
        if (place.older != null) {
            place.older.newer = place.newer;
        }
        if (place.newer != null) {
            place.newer.older = place.older;
        } else {
            newest = place.older;
        }
        place.older = null;
        place.newer = null;
    }

    /** The inputs whose results have not left, with their timestamps, oldest first. */
    Collection<StoredList.Entry<IN>> unanswered() {
        Deque<StoredList.Entry<IN>> inputs = new ArrayDeque<>();
        for (Place<IN, T> place = newest; place != null; place = place.older) {
            inputs.addFirst(new StoredList.Entry<>(place.input, place.timestamp));
        }
        return inputs;
    }

    void addWatermark(long time) {
        addTimeChange(() -> output.watermark(time));
    }

    void addIdleness(boolean idle) {
        addTimeChange(() -> output.idle(idle));
    }

    private void addTimeChange(Runnable change) {
        groups.add(new Group<>(change));
        timeChanges++;
        release();
    }

    void fill(Place<IN, T> place, Collection<T> values) {
        place.values = values;
        place.group.ready.add(place);
        release();
    }

    private void release() {
        for (Group<IN, T> first = groups.peek(); first != null; first = groups.peek()) {
            for (Place<IN, T> ready = first.ready.poll(); ready != null; ready = first.ready.poll()) {
                first.outstanding--;
                requests--;
                unlink(ready);
                for (T value : ready.values) {
                    output.collect(value, ready.timestamp);
                }
            }
            if (first.outstanding > 0) {
                return;
            }
            groups.remove();
            if (first.timeChange != null) {
                timeChanges--;
                first.timeChange.run();
            }
        }
    }

    /** Either requests, or one change of time. */
    private static final class Group<IN, T> {
        private final @Nullable Runnable timeChange;
        private final Deque<Place<IN, T>> ready = new ArrayDeque<>(1);
        private int outstanding;

        private Group(@Nullable Runnable timeChange) {
            this.timeChange = timeChange;
        }
    }

    /** Of one request. */
    static final class Place<IN, T> {
        final IN input;
        private final Group<IN, T> group;
        private final long timestamp;
        private Collection<T> values = List.of();
        private @Nullable Place<IN, T> older;
        private @Nullable Place<IN, T> newer;

        private Place(Group<IN, T> group, IN input, long timestamp) {
            this.group = group;
            this.input = input;
            this.timestamp = timestamp;
        }
    }
}
