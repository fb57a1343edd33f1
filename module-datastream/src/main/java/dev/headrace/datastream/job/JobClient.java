package dev.headrace.datastream.job;

import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A job that has started. Any thread may use it. */
public interface JobClient extends AutoCloseable {
    JobID getJobID();

    CompletableFuture<JobStatus> getJobStatus();

    /** The accumulators so far. Each subtask answers between two records, so one that is held up delays the answer. */
    CompletableFuture<Map<String, Object>> getAccumulators();

    /** Completes when all tasks have stopped and freed what they held; with a {@link JobExecutionException} unless the job finished. */
    CompletableFuture<JobExecutionResult> getJobExecutionResult();

    /**
     * Ends the job as if its input had ended here: sources stop reading, records on their way are processed, open
     * event-time windows fire, and sinks commit. Returns {@link #getJobExecutionResult}.
     */
    CompletableFuture<JobExecutionResult> drain();

    /** Stops the job, if it is still running, and drops the records on their way. The future completes when it has stopped. */
    CompletableFuture<Void> cancel();

    /** Cancels the job and waits until it has stopped. Called from one of the job's own functions, it does not wait. */
    @Override
    void close();
}
