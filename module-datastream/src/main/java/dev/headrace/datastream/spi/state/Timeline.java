package dev.headrace.datastream.spi.state;

import org.jspecify.annotations.Nullable;

/** A {@link KeyTable} for each of some points in time, such as the ends of windows, kept in order. */
public interface Timeline<K, V> {
    /** The table for this time, which is added if there is none. It may be kept until it is dropped or taken. */
    KeyTable<K, V> at(long time);

    @Nullable
    KeyTable<K, V> find(long time);

    /** Whether there is a table for this time or an earlier one. */
    boolean isDue(long time);

    /** The first time that has a table, or {@code Long.MAX_VALUE} if there is none. */
    long earliest();

    /** Removes the first table, which must exist, and returns it for one last visit. */
    KeyTable<K, V> takeEarliest();

    void drop(long time);
}
