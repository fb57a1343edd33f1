package dev.headrace.datastream.eventtime;

/** A clock with no fixed origin, which never goes back. */
@FunctionalInterface
public interface RelativeClock {
    long relativeTimeNanos();

    default long relativeTimeMillis() {
        return Math.floorDiv(relativeTimeNanos(), 1_000_000);
    }
}
