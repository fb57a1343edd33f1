package dev.headrace.datastream.runtime.state;

/** A {@link KeyTable} for each of some points in time, such as the ends of windows, kept in order. */
public interface Timeline<K, V> {
    /** The table for this time, which is added if there is none. It may be kept until it is dropped. */
    KeyTable<K, V> at(long time);

    boolean isEmpty();

    /** The first time that has a table. The timeline must not be empty. */
    long earliest();

    void drop(long time);
}
