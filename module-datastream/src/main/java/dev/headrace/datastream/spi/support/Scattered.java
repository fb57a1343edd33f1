package dev.headrace.datastream.spi.support;

import org.jspecify.annotations.Nullable;

/** A table's value that is made of several objects, each of them a cache miss. See {@code StateBackend.readAhead}. */
public interface Scattered {
    /** How many references lie between this object and the furthest that a record is going to need. */
    int depth();

    /** Reads from the objects that are this many references away, from 1. The result only keeps the reads alive. */
    int touch(int distance);

    /** Reads an object's header. */
    static int touch(@Nullable Object object) {
        return object instanceof String ? 1 : 0;
    }
}
