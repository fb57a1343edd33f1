package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.config.CheckpointingOptions;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.runtime.storage.StoragePath;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A savepoint that the user has asked for. {@code path} completes when it is published. */
record SavepointRequest(StoragePath parent, boolean portable, Ending ending, CompletableFuture<String> path) {

    /** What becomes of the job. */
    enum Ending {
        NONE,
        SUSPEND,
        DRAIN
    }

    /** The folder for a new savepoint. It is tried now, so that a bad one is known before a job is drained for it. */
    static StoragePath parentFor(@Nullable String given, ExecutionConfig config) throws IOException {
        if (config.isBatch()) {
            throw new InvalidProgramException("A job in batch mode takes no savepoints.");
        }
        String location = given != null ? given : config.getSettings().get(CheckpointingOptions.SAVEPOINT_DIRECTORY);
        if (location == null) {
            throw new InvalidProgramException(
                    "Name a directory for it, or set " + CheckpointingOptions.SAVEPOINT_DIRECTORY.key() + ".");
        }
        return StoragePath.parse(location, config.getSettings()).makeWritable();
    }

    void fail(String reason, @Nullable Throwable cause) {
        path.completeExceptionally(new JobExecutionException("The savepoint failed: " + reason, cause));
    }
}
