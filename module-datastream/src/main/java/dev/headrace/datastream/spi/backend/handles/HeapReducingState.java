package dev.headrace.datastream.spi.backend.handles;

import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.state.ReducingState;
import org.jspecify.annotations.Nullable;

/** The slot holds the reduction. Adding null clears it. A template. */
class HeapReducingState<T> implements ReducingState<T>, MergingHandle {
    private final Slots slots;
    private final int slot;
    private final ReduceFunction<T> function;

    HeapReducingState(Slots slots, int slot, ReduceFunction<T> function) {
        this.slots = slots;
        this.slot = slot;
        this.function = function;
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable T get() {
        return (T) slots.get(slot);
    }

    @Override
    public void add(T value) throws Exception {
        T sofar = get();
        slots.set(slot, sofar == null || value == null ? value : function.reduce(sofar, value));
    }

    @Override
    @SuppressWarnings("unchecked")
    public void mergeFrom(Object other) throws Exception {
        add((T) other);
    }

    @Override
    public void clear() {
        slots.set(slot, null);
    }
}
