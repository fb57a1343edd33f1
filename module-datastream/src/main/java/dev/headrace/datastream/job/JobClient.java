package dev.headrace.datastream.job;

import java.util.concurrent.CompletableFuture;

/** A job that has started. Any thread may use it. */
public interface JobClient extends AutoCloseable {
    /** Completes when all tasks have stopped and freed what they held; with a {@link JobExecutionException} unless the job finished. */
    CompletableFuture<JobExecutionResult> getJobExecutionResult();

    /** Stops the job, if it is still running. The future completes when it has stopped. */
    CompletableFuture<Void> cancel();

    /** Cancels the job and waits until it has stopped. */
    @Override
    default void close() {
        cancel().join();
    }
}
