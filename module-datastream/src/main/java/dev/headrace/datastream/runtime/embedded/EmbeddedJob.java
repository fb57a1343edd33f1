package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.job.Finding;
import dev.headrace.datastream.job.JobCancellationException;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.job.SavepointFormatType;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.StateBackends;
import dev.headrace.datastream.runtime.core.Log;
import dev.headrace.datastream.runtime.graph.JobGraph;
import dev.headrace.datastream.runtime.monitor.ProgressBar;
import dev.headrace.datastream.runtime.state.StateBackendFactory;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A job running in this JVM, as one {@link Attempt} after another until one ends it. Any thread may call it. */
public final class EmbeddedJob implements JobClient {
    private final long startNanos = System.nanoTime();
    private final JobID id = new JobID();
    private final JobGraph graph;
    private final StateBackendFactory backends;
    private final SplitAssignment splits;
    private final CompletableFuture<JobExecutionResult> result = new CompletableFuture<>();
    private final boolean mayRestart;
    private volatile @Nullable Recovery recovery;
    private volatile @Nullable Attempt attempt;
    private volatile @Nullable JobExecutionException outcome;
    private volatile JobWatch.@Nullable Failed lastFailure;
    private volatile @Nullable Duration finalRuntime;
    private volatile @Nullable ProgressBar progress;
    // Guarded by this.
    private @Nullable JobExecutionException cancellation;
    private boolean draining;
    private boolean restarting;
    private boolean awaitingRestart;

    private EmbeddedJob(JobGraph graph) {
        this.graph = graph;
        ExecutionConfig config = graph.streams().config();
        backends = StateBackends.of(config);
        splits = new SplitAssignment(graph.streams());
        mayRestart = config.hasSettings()
                && Recovery.isNeeded(config)
                && recovery().restarts().mayRestart();
    }

    public static EmbeddedJob start(JobGraph graph) {
        EmbeddedJob job = new EmbeddedJob(graph);
        Attempt first;
        try {
            first = job.newAttempt(0);
        } catch (RuntimeException | Error e) {
            job.end(e instanceof JobExecutionException known ? known : new JobExecutionException(e.toString(), e));
            throw e;
        }
        job.attempt = first;
        ProgressBar bar = graph.streams().config().isProgressBarEnabled() ? ProgressBar.of(job, graph.streams()) : null;
        if (bar != null) {
            job.progress = bar;
            bar.start();
        }
        first.start(job.isDraining());
        return job;
    }

    /** Whether results of a job with these settings may have to be taken back. */
    public static boolean mayRepeat(ExecutionConfig config) {
        return config.hasSettings() && (config.isCheckpointingEnabled() || new RestartPolicy(config).mayRestart());
    }

    private synchronized boolean isDraining() {
        return draining;
    }

    private Attempt newAttempt(int number) {
        Recovery from = recovery;
        RestorePlan plan;
        try {
            plan = from == null ? null : from.plan();
        } catch (IOException e) {
            throw new JobExecutionException("The job cannot start. " + e.getMessage(), e);
        }
        splits.startFrom(plan);
        if (from != null && from.resumesDrain()) {
            synchronized (this) {
                draining = true;
            }
        }
        JobReport totals = from == null || plan == null
                ? new JobReport()
                : from.totalsAt(plan.checkpoint().id());
        return new Attempt(this, number, plan, totals);
    }

    @Override
    public CompletableFuture<JobExecutionResult> getJobExecutionResult() {
        return result.copy();
    }

    @Override
    public JobID getJobID() {
        return id;
    }

    @Override
    public CompletableFuture<JobStatus> getJobStatus() {
        return CompletableFuture.completedFuture(status());
    }

    private synchronized JobStatus status() {
        if (result.isDone()) {
            return outcome == null
                    ? JobStatus.FINISHED
                    : outcome instanceof JobCancellationException ? JobStatus.CANCELED : JobStatus.FAILED;
        }
        if (restarting) {
            return cancellation == null ? JobStatus.RESTARTING : JobStatus.CANCELLING;
        }
        JobExecutionException reason = attempt().failure();
        return reason == null
                ? JobStatus.RUNNING
                : reason instanceof JobCancellationException ? JobStatus.CANCELLING : JobStatus.FAILING;
    }

    @Override
    public CompletableFuture<Map<String, Object>> getAccumulators() {
        return attempt().accumulators();
    }

    @Override
    public JobStats getStats() {
        // The status first, so that the figures of a job that has ended are its last.
        JobStatus status = status();
        return new JobWatch(attempt(), recovery).stats(status, runtime(), lastFailure);
    }

    private Duration runtime() {
        Duration ended = finalRuntime;
        return ended != null ? ended : Duration.ofNanos(System.nanoTime() - startNanos);
    }

    @Override
    public List<Finding> diagnose() throws InterruptedException {
        return status() == JobStatus.RUNNING ? new JobWatch(attempt(), recovery).diagnose() : List.of();
    }

    private void note(@Nullable JobExecutionException failure) {
        if (failure != null && !(failure instanceof JobCancellationException)) {
            lastFailure = new JobWatch.Failed(Instant.now(), failure);
        }
    }

    @Override
    public CompletableFuture<JobExecutionResult> drain() {
        synchronized (this) {
            draining = true;
        }
        attempt().drain();
        return getJobExecutionResult();
    }

    @Override
    public CompletableFuture<String> triggerSavepoint(@Nullable String directory, SavepointFormatType format) {
        // On another thread: what follows the future may wait for the job, which waits for the coordinator.
        return savepoint(directory, format, SavepointRequest.Ending.NONE).whenCompleteAsync((path, failure) -> {});
    }

    @Override
    public CompletableFuture<String> stopWithSavepoint(
            boolean drain, @Nullable String directory, SavepointFormatType format) {
        CompletableFuture<String> taken =
                savepoint(directory, format, drain ? SavepointRequest.Ending.DRAIN : SavepointRequest.Ending.SUSPEND);
        if (drain && !taken.isDone()) {
            var unused = drain();
        }
        return taken.thenCompose(path -> result.thenApply(ended -> path)).whenCompleteAsync((path, failure) -> {});
    }

    private CompletableFuture<String> savepoint(
            @Nullable String directory, SavepointFormatType format, SavepointRequest.Ending ending) {
        try {
            Path parent = Locations.savepointParent(directory, graph.streams().config());
            SavepointRequest request = new SavepointRequest(
                    parent, format != SavepointFormatType.NATIVE, ending, new CompletableFuture<>());
            attempt().takeSavepoint(request);
            return request.path();
        } catch (IOException | RuntimeException e) {
            return CompletableFuture.failedFuture(new JobExecutionException("The savepoint failed: " + e, e));
        }
    }

    @Override
    public CompletableFuture<Void> cancel() {
        if (!result.isDone()) {
            JobExecutionException reason =
                    new JobCancellationException(graph.streams().jobName());
            boolean between;
            synchronized (this) {
                cancellation = reason;
                between = awaitingRestart;
                awaitingRestart = false;
            }
            if (between) {
                end(reason);
            } else {
                attempt().stop(reason);
            }
        }
        return result.<Void>handle((finished, thrown) -> null);
    }

    @Override
    public void close() {
        CompletableFuture<Void> stopped = cancel();
        // A function that closes its own job would wait for itself.
        if (!attempt().runsOn(Thread.currentThread())) {
            stopped.join();
        }
    }

    /** The job's segments that are not back in its pool. Once the job has ended, there are none. */
    public int segmentsInUse() {
        return attempt().segments().segmentsInUse();
    }

    JobInfo info() {
        return new JobInfo() {
            @Override
            public JobID getJobId() {
                return id;
            }

            @Override
            public String getJobName() {
                return graph.streams().jobName();
            }
        };
    }

    JobGraph graph() {
        return graph;
    }

    StateBackendFactory backends() {
        return backends;
    }

    SplitAssignment splits() {
        return splits;
    }

    boolean mayRestart() {
        return mayRestart;
    }

    synchronized Recovery recovery() {
        Recovery made = recovery;
        if (made == null) {
            made = new Recovery(graph.streams());
            recovery = made;
        }
        return made;
    }

    private Attempt attempt() {
        return requireNonNull(attempt);
    }

    void attemptEnded(Attempt ended) {
        JobExecutionException reason = ended.failure();
        long delay = reason == null ? RestartPolicy.NEVER : delayBeforeRestart(ended, reason);
        if (reason != null && delay != RestartPolicy.NEVER) {
            synchronized (this) {
                if (cancellation == null) {
                    Log.warn("The job \"%s\" restarts in %d ms. %s"
                            .formatted(graph.streams().jobName(), delay, reason.getMessage()));
                    note(reason);
                    restarting = true;
                    awaitingRestart = true;
                    var unused = recovery().thread().schedule(() -> restart(ended), delay, TimeUnit.MILLISECONDS);
                    return;
                }
                reason = cancellation;
            }
        }
        end(reason);
    }

    private long delayBeforeRestart(Attempt failed, JobExecutionException reason) {
        if (!mayRestart || RestartPolicy.isFinal(reason)) {
            return RestartPolicy.NEVER;
        }
        String obstacle = failed.restartObstacle();
        if (obstacle != null) {
            String message = "The job is not restarted, since " + obstacle + ".";
            Log.warn(message);
            reason.addSuppressed(new SuppressRestartsException(message, null));
            return RestartPolicy.NEVER;
        }
        return recovery().restarts().delayAfterFailureAt(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos));
    }

    private void restart(Attempt failed) {
        synchronized (this) {
            if (!awaitingRestart) {
                return;
            }
            awaitingRestart = false;
        }
        Attempt next;
        try {
            next = newAttempt(failed.number() + 1);
        } catch (RuntimeException | Error e) {
            JobExecutionException reason = new JobExecutionException("The restart failed. " + e.getMessage(), e);
            reason.addSuppressed(requireNonNull(failed.failure()));
            end(reason);
            return;
        }
        boolean drain;
        synchronized (this) {
            attempt = next;
            restarting = false;
            drain = draining;
            if (cancellation != null) {
                next.stop(cancellation);
            }
        }
        next.start(drain);
    }

    private void end(@Nullable JobExecutionException failure) {
        JobExecutionException reason = closeRecovery(failure);
        splits.jobEnded(reason);
        finalRuntime = runtime();
        ProgressBar bar = progress;
        if (bar != null) {
            bar.close();
        }
        if (reason == null) {
            try {
                result.complete(attempt().report().toResult(id, runtime()));
                return;
            } catch (RuntimeException | Error e) {
                reason = new JobExecutionException("An accumulator failed to give its value: " + e, e);
            }
        }
        note(reason);
        outcome = reason;
        result.completeExceptionally(reason);
    }

    /** Returns the job's failure, which may be new. */
    private @Nullable JobExecutionException closeRecovery(@Nullable JobExecutionException failure) {
        Recovery closing = recovery;
        if (closing == null) {
            return failure;
        }
        boolean forget = failure == null
                ? !attempt().isSuspended()
                : failure instanceof JobCancellationException
                        && graph.streams()
                                .config()
                                .getCheckpointConfig()
                                .getExternalizedCheckpointRetention()
                                .deleteOnCancellation();
        try {
            closing.close(forget);
        } catch (IOException | RuntimeException e) {
            if (failure == null) {
                return new JobExecutionException(
                        "The job has committed its output, but cannot note that it has finished: " + e, e);
            }
            failure.addSuppressed(e);
        }
        return failure;
    }
}
