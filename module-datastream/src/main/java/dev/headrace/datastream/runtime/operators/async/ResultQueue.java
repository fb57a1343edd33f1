package dev.headrace.datastream.runtime.operators.async;

import dev.headrace.datastream.runtime.core.Output;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Holds results, and changes of time, until it is their turn. Task's thread only.
 *
 * <p>Requests stand in groups, and only the first group's results may leave. Ordered requests are a group each;
 * unordered ones share a group until time changes.
 */
final class ResultQueue<T> {
    private final boolean ordered;
    private final int capacity;
    private final Output<T> output;
    private final Deque<Group<T>> groups = new ArrayDeque<>();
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
    Group<T> reserve() {
        Group<T> group = groups.peekLast();
        if (ordered || group == null || group.timeChange != null) {
            group = new Group<>(null);
            groups.add(group);
        }
        group.outstanding++;
        requests++;
        return group;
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

    void fill(Group<T> group, Collection<T> values, long timestamp) {
        group.ready.add(new Ready<>(values, timestamp));
        release();
    }

    private void release() {
        for (Group<T> first = groups.peek(); first != null; first = groups.peek()) {
            for (Ready<T> ready = first.ready.poll(); ready != null; ready = first.ready.poll()) {
                first.outstanding--;
                requests--;
                for (T value : ready.values()) {
                    output.collect(value, ready.timestamp());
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
    static final class Group<T> {
        private final @Nullable Runnable timeChange;
        private final Deque<Ready<T>> ready = new ArrayDeque<>(1);
        private int outstanding;

        private Group(@Nullable Runnable timeChange) {
            this.timeChange = timeChange;
        }
    }

    private record Ready<T>(Collection<T> values, long timestamp) {}
}
