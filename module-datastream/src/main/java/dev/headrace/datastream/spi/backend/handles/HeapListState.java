package dev.headrace.datastream.spi.backend.handles;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.state.ListState;
import java.util.ArrayList;
import java.util.List;

/** The slot holds a list, unless that would be empty. */
@SuppressWarnings("unchecked")
public final class HeapListState<T> implements ListState<T>, MergingHandle {
    private final Slots slots;
    private final int slot;

    public HeapListState(Slots slots, int slot) {
        this.slots = slots;
        this.slot = slot;
    }

    public static <T> T requireElement(T value) {
        return requireNonNull(
                value, "A list state cannot hold null. Leave the value out, or use one that stands for none.");
    }

    @Override
    public List<T> get() {
        List<T> list = (List<T>) slots.get(slot);
        return list == null ? List.of() : list;
    }

    @Override
    public void add(T value) {
        List<T> list = (List<T>) slots.get(slot);
        if (list == null) {
            list = new ArrayList<>(2);
        }
        list.add(requireElement(value));
        slots.set(slot, list);
    }

    @Override
    public void update(List<T> values) {
        values.forEach(HeapListState::requireElement);
        slots.set(slot, values.isEmpty() ? null : new ArrayList<>(values));
    }

    @Override
    public void addAll(List<T> values) {
        List<T> list = (List<T>) slots.get(slot);
        if (list == null) {
            update(values);
            return;
        }
        values.forEach(HeapListState::requireElement);
        list.addAll(values);
        slots.set(slot, list);
    }

    @Override
    public void mergeFrom(Object other) {
        addAll((List<T>) other);
    }

    @Override
    public void clear() {
        slots.set(slot, null);
    }
}
