package dev.headrace.datastream.metrics;

/** Counts events, and tells how fast they come. */
public interface Meter {
    default void markEvent() {
        markEvent(1);
    }

    void markEvent(long count);

    /** Events per second. */
    double getRate();

    long getCount();
}
