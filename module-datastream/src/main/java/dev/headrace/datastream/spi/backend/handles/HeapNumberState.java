package dev.headrace.datastream.spi.backend.handles;

import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * The slot holds a number's bits in a {@code long[1]} that is changed in place. Storing a new box for each record would
 * cost a collector barrier, and keep the box alive. A template.
 */
public class HeapNumberState implements ValueState<Number> {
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

    /** The class of a value state's numbers, or null if it is not kept in cells. */
    public static @Nullable Class<?> numberClassOf(StateDescriptor<?, ?> descriptor) {
        TypeInformation<?> described = descriptor.getStoredTypes().get(0).getTypeInformation();
        Class<?> type = described == null ? null : described.getTypeClass();
        return type == Long.class || type == Integer.class || type == Double.class ? type : null;
    }

    /** The number in a slot's contents, with its stamp if it has one. */
    public static Object fromCell(Object contents, Class<?> numberClass) {
        return contents instanceof Stamped<?> stamped
                ? new Stamped<>(boxed((long[]) stamped.value, numberClass), stamped.since)
                : boxed((long[]) contents, numberClass);
    }

    public static Object toCell(Object value, Class<?> numberClass) {
        return value instanceof Stamped<?> stamped
                ? new Stamped<>(toCell(stamped.value, numberClass), stamped.since)
                : new long[] {bitsOf((Number) value, numberClass)};
    }

    private static long bitsOf(Number value, Class<?> numberClass) {
        return numberClass == Double.class ? Double.doubleToRawLongBits(value.doubleValue()) : value.longValue();
    }

    @Override
    public @Nullable Number value() {
        long[] cell = (long[]) slots.get(slot);
        return cell == null ? fallback : boxed(cell, numberClass);
    }

    private static Number boxed(long[] cell, Class<?> numberClass) {
        if (numberClass == Long.class) {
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
        cell[0] = bitsOf(value, numberClass);
        slots.set(slot, cell);
    }

    @Override
    public void clear() {
        slots.set(slot, null);
    }
}
