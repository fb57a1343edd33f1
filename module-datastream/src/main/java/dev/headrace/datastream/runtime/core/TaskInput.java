package dev.headrace.datastream.runtime.core;

import java.io.Serializable;
import java.util.List;

/** What drives a chain: a source, or the exchanges that lead to it. */
public interface TaskInput {
    /** Passes on records until there is mail or none is at hand, or for a while. */
    Status emitNext() throws Exception;

    /** Tells a source to end as soon as it can without losing a record that it has taken in. */
    default void windDown() throws Exception {}

    /** Tells a source that it will not be read again after the coming snapshot: it passes on what it cannot replay. */
    default void suspend() throws Exception {}

    /** Gives a source more splits. Unless it discovers splits, they must come before the first {@link #emitNext}. */
    default void addSplits(List<? extends Serializable> splits) {}

    /** Whether a source that has been wound down is endless, and knows where a later run should go on. */
    default boolean leavesInput() {
        return false;
    }

    /** Tells a source that all output up to this checkpoint is committed. */
    default void checkpointCommitted(long checkpointId) throws Exception {}

    enum Status {
        MORE,
        /** Nothing is at hand. The input wakes its task when that changes. */
        DRY,
        ENDED
    }
}
