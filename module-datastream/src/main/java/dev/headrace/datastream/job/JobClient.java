package dev.headrace.datastream.job;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A job that has started. Any thread may use it. */
public interface JobClient extends AutoCloseable {
    JobID getJobID();

    CompletableFuture<JobStatus> getJobStatus();

    /** The accumulators so far. Each subtask answers between two records, so one that is held up delays the answer. */
    CompletableFuture<Map<String, Object>> getAccumulators();

    /**
     * The job's figures now, or at its end. It waits for no task.
     *
     * @throws UnsupportedOperationException if the job runs on Flink
     */
    JobStats getStats();

    /**
     * Why the job gives no output, or gives it slowly; empty if nothing is amiss or the job is not running. It watches
     * the job for about a quarter of a second, on the calling thread.
     *
     * @throws UnsupportedOperationException if the job runs on Flink
     */
    List<Finding> diagnose() throws InterruptedException;

    /** Completes when all tasks have stopped and freed what they held; with a {@link JobExecutionException} unless the job finished. */
    CompletableFuture<JobExecutionResult> getJobExecutionResult();

    /**
     * Ends the job as if its input had ended here: sources stop reading, records on their way are processed, open
     * event-time windows fire, and sinks commit. Returns {@link #getJobExecutionResult}.
     */
    CompletableFuture<JobExecutionResult> drain();

    /**
     * Stores the job's state in a new folder within {@code directory}, or else within {@code
     * execution.checkpointing.savepoint-dir}, and gives that folder's path. Sinks commit what it covers. The job goes on,
     * also if the savepoint fails.
     */
    CompletableFuture<String> triggerSavepoint(@Nullable String directory, SavepointFormatType format);

    default CompletableFuture<String> triggerSavepoint(@Nullable String directory) {
        return triggerSavepoint(directory, SavepointFormatType.DEFAULT);
    }

    /**
     * Takes a savepoint after which no record is processed, and completes once sinks have committed and the job has ended.
     *
     * @param drain whether to {@link #drain} first. A job that is to be resumed must not, since that fires open windows.
     */
    CompletableFuture<String> stopWithSavepoint(boolean drain, @Nullable String directory, SavepointFormatType format);

    default CompletableFuture<String> stopWithSavepoint(boolean drain, @Nullable String directory) {
        return stopWithSavepoint(drain, directory, SavepointFormatType.DEFAULT);
    }

    /** Stops the job, if it is still running, and drops the records on their way. The future completes when it has stopped. */
    CompletableFuture<Void> cancel();

    /** Cancels the job and waits until it has stopped. Called from one of the job's own functions, it does not wait. */
    @Override
    void close();
}
