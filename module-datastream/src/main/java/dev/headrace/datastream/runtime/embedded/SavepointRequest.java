package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.job.JobExecutionException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A savepoint that the user has asked for. {@code path} completes when it is published. */
record SavepointRequest(Path parent, boolean portable, Ending ending, CompletableFuture<String> path) {

    /** What becomes of the job. */
    enum Ending {
        NONE,
        SUSPEND,
        DRAIN
    }

    void fail(String reason, @Nullable Throwable cause) {
        path.completeExceptionally(new JobExecutionException("The savepoint failed: " + reason, cause));
    }
}
