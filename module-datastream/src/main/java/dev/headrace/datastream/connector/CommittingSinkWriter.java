package dev.headrace.datastream.connector;

import java.io.IOException;
import java.util.Collection;

/** The writer of a sink that {@link SupportsCommitter}. */
@SuppressWarnings("try") // As for any writer.
public interface CommittingSinkWriter<T, C> extends SinkWriter<T> {
    /**
     * Called before the first record. A writer whose committables hold the records themselves hands them over as it goes,
     * instead of keeping them for {@link #prepareCommit}. Past a small amount of memory they wait in a temporary file, so
     * there may be more of them than the heap holds.
     */
    default void sendCommittablesTo(CommittableOutput<C> output) {}

    /** Called after {@link #flush}: describes all that has been staged since the last call, and not been handed over. */
    Collection<C> prepareCommit() throws IOException, InterruptedException;

    /** Takes committables for the next checkpoint, in their order. Subtask's thread only. */
    @FunctionalInterface
    interface CommittableOutput<C> {
        /** In a job that takes no checkpoints, this commits them whenever a few megabytes have gathered. */
        void add(C committable) throws IOException, InterruptedException;
    }
}
