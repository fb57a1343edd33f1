package dev.headrace.datastream.spi.backend.handles;

import org.jspecify.annotations.Nullable;

/** Slots whose whole values expire. */
record ExpiringSlots(Slots slots, Expiry expiry) implements Slots {
    @Override
    public @Nullable Object get(int slot) {
        Stamped<?> stamped = (Stamped<?>) slots.get(slot);
        if (stamped == null) {
            return null;
        }
        boolean alive = expiry.read(stamped);
        if (!alive || expiry.renews()) {
            slots.set(slot, alive ? stamped : null);
        }
        return alive || expiry.showsExpired() ? stamped.value : null;
    }

    @Override
    public void set(int slot, @Nullable Object value) {
        slots.set(slot, value == null ? null : expiry.stamp(value));
    }
}
