package dev.headrace.datastream.spi.backend.handles;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The slots of one key or window as one object: null if all are empty, the bare value if there is only the first, and
 * otherwise an {@code Object[]}. Most operators have one piece of state, which then costs no array.
 */
public final class Rows {
    private Rows() {}

    private static boolean isWide(Object row) {
        return row.getClass() == Object[].class;
    }

    public static @Nullable Object get(@Nullable Object row, int slot) {
        if (row == null || !isWide(row)) {
            return slot == 0 ? row : null;
        }
        Object[] slots = (Object[]) row;
        return slot < slots.length ? slots[slot] : null;
    }

    /** Returns the row with the slot set, changed in place where possible. {@code width} is the number of slots in use. */
    public static @Nullable Object with(@Nullable Object row, int slot, @Nullable Object value, int width) {
        if (slot == 0 && (row == null || !isWide(row)) && (value == null || !isWide(value))) {
            return value;
        }
        return withWide(row, slot, value, width);
    }

    @SuppressWarnings("ReferenceEquality")
    private static @Nullable Object withWide(@Nullable Object row, int slot, @Nullable Object value, int width) {
        if (get(row, slot) == value) {
            return row;
        }
        @Nullable Object[] slots = row != null && isWide(row) ? (Object[]) row : new Object[] {row};
        if (slot >= slots.length) {
            slots = Arrays.copyOf(slots, width);
        }
        slots[slot] = value;
        for (int i = 0; value == null && slots[i] == null; i++) {
            if (i == slots.length - 1) {
                return null;
            }
        }
        return slots;
    }
}
