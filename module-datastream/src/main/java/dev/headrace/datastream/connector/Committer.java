package dev.headrace.datastream.connector;

import java.io.IOException;
import java.util.Collection;

/** Makes staged output visible, on the subtask's thread. Committing the same thing twice must do no harm. */
@SuppressWarnings("try") // Closing may throw anything, as it may in a writer.
public interface Committer<C> extends AutoCloseable {
    /**
     * A request on which no signal is given counts as committed. Committables come oldest first, and over several calls
     * if they are larger than a small share of the heap.
     */
    void commit(Collection<CommitRequest<C>> requests) throws IOException, InterruptedException;

    /** One committable, and the ways to say that it did not go through. */
    interface CommitRequest<C> {
        C getCommittable();

        int getNumberOfRetries();

        /** Gives the committable up, with a warning in the log. The job goes on. */
        void signalFailedWithKnownReason(Throwable reason);

        /** Fails the job. */
        void signalFailedWithUnknownReason(Throwable reason);

        /** Asks for another call. After ten, with growing pauses, the job fails. */
        void retryLater();

        void updateAndRetryLater(C committable);

        void signalAlreadyCommitted();
    }
}
