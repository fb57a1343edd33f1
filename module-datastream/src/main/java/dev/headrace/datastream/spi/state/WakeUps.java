package dev.headrace.datastream.spi.state;

import org.jspecify.annotations.Nullable;

/**
 * Times at which to look at keys of one {@link KeyTable} again. They cost less than timers, because they are neither
 * made unique nor deleted: the table's value says which time counts, and the operator ignores the others.
 */
public interface WakeUps<V> {
    /**
     * Adds one for the key that the table sought last, whose value must have been set and must name this time. Wake-ups that
     * no longer count are dropped whenever they outnumber the keys.
     */
    void add(long time);

    boolean isDue(long time);

    /** {@code Long.MAX_VALUE} if there is none. */
    long earliest();

    /** Removes the first, seeks its key in the table, and returns that key's value, or null. */
    @Nullable
    V takeEarliest();

    /** A value of such a table. Snapshots hold no wake-ups: after a restore, each key has the one that counts. */
    interface Sleeper {
        long wakeTime();
    }
}
