package dev.headrace.datastream.spi.backend.handles;

import org.jspecify.annotations.Nullable;

/** Where handles find their values: one numbered slot for each piece of state, of whichever key or window is current. */
public interface Slots {
    @Nullable
    Object get(int slot);

    /** Null empties the slot. A value that was changed in place must be set again. */
    void set(int slot, @Nullable Object value);
}
