package dev.headrace.datastream.spi.backend.handles;

import dev.headrace.datastream.state.ListState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A list whose elements expire one by one. */
record ExpiringListState<T>(ListState<Stamped<T>> list, Expiry expiry) implements ListState<T> {
    @Override
    public Iterable<T> get() throws Exception {
        List<T> shown = new ArrayList<>();
        List<Stamped<T>> kept = new ArrayList<>();
        boolean changed = expiry.renews();
        for (Stamped<T> stamped : list.get()) {
            boolean alive = expiry.read(stamped);
            changed |= !alive;
            if (alive) {
                kept.add(stamped);
            }
            if (alive || expiry.showsExpired()) {
                shown.add(stamped.value);
            }
        }
        if (changed) {
            list.update(kept);
        }
        return Collections.unmodifiableList(shown);
    }

    @Override
    public void add(T value) throws Exception {
        list.add(stamp(value));
    }

    @Override
    public void update(List<T> values) throws Exception {
        list.update(values.stream().map(this::stamp).toList());
    }

    @Override
    public void addAll(List<T> values) throws Exception {
        list.addAll(values.stream().map(this::stamp).toList());
    }

    private Stamped<T> stamp(T value) {
        return expiry.stamp(HeapListState.requireElement(value));
    }

    @Override
    public void clear() {
        list.clear();
    }
}
