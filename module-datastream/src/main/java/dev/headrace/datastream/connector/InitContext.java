package dev.headrace.datastream.connector;

import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.rich.TaskInfo;
import java.io.IOException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Where a part of a sink will run. */
public interface InitContext {
    TaskInfo getTaskInfo();

    JobInfo getJobInfo();

    /** The checkpoint that this run started from, if any. */
    OptionalLong getRestoredCheckpointId();

    /** Whether the job takes periodic checkpoints. */
    boolean isCheckpointingEnabled();

    /** Whether the job reads the sink's dead letters, so that {@link #reject} returns. */
    default boolean hasDeadLetters() {
        return false;
    }

    /**
     * Passes on a record that can never be written. If the job does not read the sink's dead letters, it throws, and the
     * job stops. Subtask's thread only.
     *
     * <p>A committer's letters come after the checkpoint that it commits. So when a restore has it commit again, it must
     * reject the same records again.
     */
    default void reject(DeadLetter letter, @Nullable Throwable cause) throws IOException {
        throw new BadRecordException(letter, cause);
    }

    /**
     * Runs a call that waits for the outside system and has time limits of its own. A checkpoint that is held up by it
     * does not time out meanwhile. Subtask's thread only.
     */
    default void withoutCheckpointTimeout(Waiting call) throws IOException, InterruptedException {
        call.run();
    }

    /** A call that may take long. */
    @FunctionalInterface
    interface Waiting {
        void run() throws IOException, InterruptedException;
    }
}
