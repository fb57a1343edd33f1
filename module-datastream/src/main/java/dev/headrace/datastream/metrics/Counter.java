package dev.headrace.datastream.metrics;

/** A number that goes up and down. */
public interface Counter {
    default void inc() {
        inc(1);
    }

    void inc(long amount);

    default void dec() {
        dec(1);
    }

    default void dec(long amount) {
        inc(-amount);
    }

    long getCount();
}
