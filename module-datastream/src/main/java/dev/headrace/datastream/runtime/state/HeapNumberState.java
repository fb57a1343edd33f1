package dev.headrace.datastream.runtime.state;

import dev.headrace.datastream.state.ValueState;
import org.jspecify.annotations.Nullable;

/**
 * The slot holds a number's bits in a {@code long[1]} that is changed in place. Storing a new box for each record would
 * cost a collector barrier, and keep the box alive. A template.
 */
final class HeapNumberState implements ValueState<Number> {
    private final Slots slots;
    private final int slot;
    private final Class<?> numberClass;
    private final @Nullable Number fallback;

    HeapNumberState(Slots slots, int slot, Class<?> numberClass, @Nullable Number fallback) {
        this.slots = slots;
        this.slot = slot;
        this.numberClass = numberClass;
        this.fallback = fallback;
    }

    static boolean holds(Class<?> type) {
        return type == Long.class || type == Integer.class || type == Double.class;
    }

    @Override
    public @Nullable Number value() {
        long[] cell = (long[]) slots.get(slot);
        if (cell == null) {
            return fallback;
        } else if (numberClass == Long.class) {
            return cell[0];
        } else if (numberClass == Integer.class) {
            return (int) cell[0];
        }
        return Double.longBitsToDouble(cell[0]);
    }

    @Override
    public void update(@Nullable Number value) {
        if (value == null) {
            clear();
            return;
        }
        long[] cell = (long[]) slots.get(slot);
        if (cell == null) {
            cell = new long[1];
        }
        cell[0] = numberClass == Double.class ? Double.doubleToRawLongBits(value.doubleValue()) : value.longValue();
        slots.set(slot, cell);
    }

    @Override
    public void clear() {
        slots.set(slot, null);
    }
}
