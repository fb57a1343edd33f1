package dev.headrace.datastream.spi.backend.handles;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.state.ValueState;
import dev.headrace.types.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** The slot holds the value itself. A template. */
class HeapValueState<T> implements ValueState<T> {
    private final Slots slots;
    private final int slot;
    private final @Nullable T fallback;
    private final @Nullable TypeSerializer<T> fallbackSerializer;

    HeapValueState(Slots slots, int slot, @Nullable T fallback, @Nullable TypeSerializer<T> fallbackSerializer) {
        this.slots = slots;
        this.slot = slot;
        this.fallback = fallback;
        this.fallbackSerializer = fallbackSerializer;
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable T value() {
        T value = (T) slots.get(slot);
        return value != null || fallbackSerializer == null ? value : fallbackSerializer.copy(requireNonNull(fallback));
    }

    @Override
    public void update(@Nullable T value) {
        slots.set(slot, value);
    }

    @Override
    public void clear() {
        slots.set(slot, null);
    }
}
