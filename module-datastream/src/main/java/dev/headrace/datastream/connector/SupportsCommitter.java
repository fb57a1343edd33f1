package dev.headrace.datastream.connector;

import java.io.IOException;

/**
 * A {@link Sink} that writes in two phases: its writer, a {@link CommittingSinkWriter}, stages records, and its
 * committer makes them visible. What is staged goes into the next checkpoint and is committed once that is complete, and
 * again on a restore. Without checkpoints, a subtask commits when its input ends or its writer asks.
 *
 * @param <C> the committables, which describe what has been staged
 */
public interface SupportsCommitter<C> {
    Committer<C> createCommitter(CommitterInitContext context) throws IOException;

    /** Committables travel from the writer to the committer in this form. */
    SimpleVersionedSerializer<C> getCommittableSerializer();
}
