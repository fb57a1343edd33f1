package dev.headrace.datastream.windowing;

/** What a trigger wants done with its window. Purging empties the window but leaves it, and its state, in place. */
public enum TriggerResult {
    CONTINUE,
    FIRE_AND_PURGE,
    FIRE,
    PURGE;

    public boolean isFire() {
        return this == FIRE || this == FIRE_AND_PURGE;
    }

    public boolean isPurge() {
        return this == PURGE || this == FIRE_AND_PURGE;
    }
}
