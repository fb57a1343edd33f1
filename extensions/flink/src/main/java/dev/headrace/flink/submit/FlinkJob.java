package dev.headrace.flink.submit;

import dev.headrace.datastream.job.Finding;
import dev.headrace.datastream.job.JobCancellationException;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.job.SavepointFormatType;
import dev.headrace.flink.task.SentFailures;
import dev.headrace.flink.task.Totals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.flink.api.common.time.Deadline;
import org.apache.flink.runtime.checkpoint.CheckpointFailureReason;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A job that runs on Flink. Any thread may use it. */
final class FlinkJob implements JobClient {
    private static final org.apache.flink.core.execution.SavepointFormatType FORMAT =
            org.apache.flink.core.execution.SavepointFormatType.CANONICAL;

    private static final long RETRY_MILLIS = 250;

    private final String name;
    private final org.apache.flink.core.execution.JobClient flink;
    private final Cluster cluster;
    private final Duration checkpointTimeout;
    private final List<CompletableFuture<Void>> pumps = new ArrayList<>();
    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final CompletableFuture<Void> cancelled = new CompletableFuture<>();
    // Guarded by this. Asked for on demand, since a launcher that does not wait may not offer it.
    private @Nullable CompletableFuture<JobExecutionResult> result;

    FlinkJob(
            String name,
            org.apache.flink.core.execution.JobClient flink,
            Cluster cluster,
            List<CollectedChunks> results,
            Duration checkpointTimeout) {
        this.checkpointTimeout = checkpointTimeout;
        this.name = name;
        this.flink = flink;
        this.cluster = cluster;
        for (CollectedChunks stream : results) {
            pumps.add(CompletableFuture.runAsync(() -> pump(stream), this::startThread));
        }
        if (cluster.isLocal()) {
            var unused = result();
        }
    }

    private static void pump(CollectedChunks stream) {
        try {
            stream.pump();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void startThread(Runnable work) {
        Thread thread = new Thread(work, "headrace client");
        thread.setContextClassLoader(loader);
        thread.setDaemon(true);
        thread.start();
    }

    private synchronized CompletableFuture<JobExecutionResult> result() {
        if (result == null) {
            CompletableFuture<JobExecutionResult> ended = new CompletableFuture<>();
            // Flink cancels the job when results cannot be fetched, and then the pump knows the reason.
            CompletableFuture<Void> pumped = CompletableFuture.allOf(pumps.toArray(CompletableFuture<?>[]::new));
            CompletableFuture<?> handled = flink.getJobExecutionResult().handle((finished, failure) -> {
                cluster.release();
                if (failure != null && (cancelled.isDone() || pumps.isEmpty() || !isCancellation(failure))) {
                    ended.completeExceptionally(failureOf(failure));
                    return null;
                }
                var unusedPumping = pumped.whenComplete((nothing, unread) -> end(ended, finished, failure, unread));
                // A pump may wait for ever for a reader that has lost interest.
                var unusedWaiting = cancelled.thenRun(() -> {
                    if (!pumped.isDone()) {
                        ended.completeExceptionally(new JobCancellationException(name));
                    }
                });
                return null;
            });
            var unused = handled.exceptionally(unexplained -> {
                ended.completeExceptionally(unexplained);
                return null;
            });
            result = ended;
        }
        return result;
    }

    private void end(
            CompletableFuture<JobExecutionResult> ended,
            org.apache.flink.api.common.JobExecutionResult finished,
            @Nullable Throwable failure,
            @Nullable Throwable unread) {
        if (unread != null) {
            ended.completeExceptionally(
                    cancelled.isDone()
                            ? new JobCancellationException(name)
                            : explain("The job's results cannot be fetched", unread));
        } else if (failure != null) {
            ended.completeExceptionally(failureOf(failure));
        } else {
            var unused = ended.completeAsync(
                    () -> Totals.toResult(
                            getJobID(),
                            Duration.ofMillis(finished.getNetRuntime()),
                            finished.getAllAccumulatorResults()),
                    Runnable::run);
        }
    }

    private JobExecutionException failureOf(Throwable failure) {
        return isCancellation(failure)
                ? new JobCancellationException(name)
                : explain("The job has failed on Flink", failure, loader);
    }

    private static boolean isCancellation(Throwable failure) {
        return ExceptionUtils.findThrowable(failure, org.apache.flink.runtime.client.JobCancellationException.class)
                .isPresent();
    }

    static JobExecutionException explain(String what, Throwable failure) {
        return explain(what, failure, Thread.currentThread().getContextClassLoader());
    }

    /** The failure as an embedded job would give it, if it is an operator's, and otherwise with its innermost cause. */
    private static JobExecutionException explain(String what, Throwable failure, ClassLoader loader) {
        return SentFailures.find(failure, JobExecutionException.class, loader).orElseGet(() -> {
            Throwable root = failure;
            while (root.getCause() != null) {
                root = root.getCause();
            }
            return new JobExecutionException(what + ": " + root, failure);
        });
    }

    @Override
    public JobID getJobID() {
        return JobID.fromHexString(flink.getJobID().toHexString());
    }

    @Override
    public CompletableFuture<JobExecutionResult> getJobExecutionResult() {
        return result().copy();
    }

    @Override
    public CompletableFuture<JobStatus> getJobStatus() {
        return askOrRecall(
                () -> flink.getJobStatus().thenApply(FlinkJob::statusOf),
                ended -> ended.handle((finished, failure) -> {
                    if (failure == null) {
                        return JobStatus.FINISHED;
                    }
                    return failure instanceof JobCancellationException ? JobStatus.CANCELED : JobStatus.FAILED;
                }));
    }

    private static JobStatus statusOf(org.apache.flink.api.common.JobStatus status) {
        return switch (status) {
            case SUSPENDED, RECONCILING -> JobStatus.RESTARTING;
            default -> JobStatus.valueOf(status.name());
        };
    }

    @Override
    public CompletableFuture<Map<String, Object>> getAccumulators() {
        return askOrRecall(
                () -> flink.getAccumulators().thenApply(Totals::accumulators),
                ended -> ended.thenApply(JobExecutionResult::getAllAccumulatorResults));
    }

    @Override
    public JobStats getStats() {
        throw seeFlink();
    }

    @Override
    public List<Finding> diagnose() {
        throw seeFlink();
    }

    private static UnsupportedOperationException seeFlink() {
        return new UnsupportedOperationException(
                "This job runs on Flink, whose web UI, REST API and reporters have its metrics, watermarks and back pressure.");
    }

    /** A local Flink stops with its job, and answers no more. */
    private <T> CompletableFuture<T> askOrRecall(
            Supplier<CompletableFuture<T>> ask,
            Function<CompletableFuture<JobExecutionResult>, CompletableFuture<T>> recall) {
        CompletableFuture<T> answer = CompletableFuture.completedFuture(ask).thenCompose(Supplier::get);
        return cluster.isLocal() ? answer.exceptionallyCompose(unanswered -> recall.apply(result())) : answer;
    }

    /** Flink drains a job only on the way to a savepoint. */
    @Override
    public CompletableFuture<JobExecutionResult> drain() {
        CompletableFuture<JobExecutionResult> ended = getJobExecutionResult();
        var unused = getJobStatus()
                .thenCompose(status -> status.isTerminalState()
                        ? CompletableFuture.completedFuture("")
                        : stopWithSavepoint(true, cluster.scratchDirectory()))
                .whenComplete((path, failure) -> {
                    if (failure != null) {
                        ended.completeExceptionally(explain("Flink has not drained the job", failure, loader));
                    }
                });
        return ended;
    }

    @Override
    public CompletableFuture<String> triggerSavepoint(@Nullable String directory, SavepointFormatType format) {
        return onceRunning(() -> flink.triggerSavepoint(cluster.savepointDirectory(directory), FORMAT));
    }

    @Override
    public CompletableFuture<String> stopWithSavepoint(
            boolean drain, @Nullable String directory, SavepointFormatType format) {
        return onceRunning(() -> flink.stopWithSavepoint(drain, cluster.savepointDirectory(directory), FORMAT));
    }

    /** Flink refuses a savepoint while a task is starting or restarting, where an embedded job waits. */
    private CompletableFuture<String> onceRunning(Supplier<CompletableFuture<String>> savepoint) {
        return onceRunning(savepoint, Deadline.fromNow(checkpointTimeout));
    }

    private CompletableFuture<String> onceRunning(Supplier<CompletableFuture<String>> savepoint, Deadline deadline) {
        return savepoint.get().exceptionallyCompose(failure -> {
            String tooEarly = CheckpointFailureReason.NOT_ALL_REQUIRED_TASKS_RUNNING.message();
            if (deadline.isOverdue()
                    || ExceptionUtils.findThrowableWithMessage(failure, tooEarly)
                            .isEmpty()) {
                return CompletableFuture.failedFuture(failure);
            }
            Executor later = CompletableFuture.delayedExecutor(RETRY_MILLIS, TimeUnit.MILLISECONDS, this::startThread);
            return CompletableFuture.completedFuture(savepoint)
                    .thenComposeAsync(again -> onceRunning(again, deadline), later);
        });
    }

    @Override
    public CompletableFuture<Void> cancel() {
        cancelled.complete(null);
        CompletableFuture<Void> stopped = result().handle((finished, failure) -> null);
        if (!stopped.isDone()) {
            var unused = askOrRecall(flink::cancel, ended -> stopped)
                    .exceptionallyCompose(failure -> getJobStatus()
                            .thenCompose(status ->
                                    status.isTerminalState() ? stopped : CompletableFuture.failedFuture(failure)))
                    .whenComplete((nothing, failure) -> {
                        if (failure != null) {
                            stopped.completeExceptionally(failure);
                        }
                    });
        }
        return stopped;
    }

    @Override
    public void close() {
        cancel().join();
    }
}
