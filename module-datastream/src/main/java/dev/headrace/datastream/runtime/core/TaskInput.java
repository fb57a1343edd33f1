package dev.headrace.datastream.runtime.core;

/** What drives a chain: a source, or the exchanges that lead to it. */
public interface TaskInput {
    /** Passes on records until there is mail or none is at hand, or for a while. */
    Status emitNext() throws Exception;

    enum Status {
        MORE,
        /** Nothing is at hand. The input wakes its task when that changes. */
        DRY,
        ENDED
    }
}
