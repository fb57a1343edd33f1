package dev.headrace.datastream.runtime.core;

import java.io.Serializable;
import java.util.List;

/** The head of a chain that reads a source. */
public interface SourceInput extends TaskInput {
    /** Tells it to end as soon as it can without losing a record that it has taken in. */
    void windDown() throws Exception;

    /** Tells it that it will not be read again after the coming snapshot: it passes on what it cannot replay. */
    void suspend() throws Exception;

    /** Unless the source discovers splits, they must all come before the first {@link #emitNext}. */
    void addSplits(List<? extends Serializable> splits);

    /** Whether a source that has been wound down is endless, and knows where a later run should go on. */
    boolean leavesInput();

    /** Tells it that all output up to this checkpoint is committed. */
    void checkpointCommitted(long checkpointId) throws Exception;
}
