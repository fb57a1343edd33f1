package dev.headrace.datastream.runtime.embedded;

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
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.StateBackends;
import dev.headrace.datastream.runtime.monitor.ProgressBar;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.datastream.runtime.storage.StoragePath;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.support.Closer;
import dev.headrace.datastream.spi.support.Throwables;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A job running in this JVM, as one {@link Attempt} after another until one ends it. Any thread may call it. */
public final class EmbeddedJob implements JobClient {
    private final long startNanos = System.nanoTime();
    private final JobID id = new JobID();
    private final JobGraph graph;
    private final StateBackendFactory backends;
    private final SplitAssignment splits;
    private final JobOutcome outcome = new JobOutcome();
    private final boolean mayRestart;
    private volatile @Nullable Recovery recovery;
    private final Supervisor supervisor;

    private volatile JobWatch.@Nullable Failed lastFailure;
    private volatile @Nullable Duration finalRuntime;
    private volatile @Nullable ProgressBar progress;

    private EmbeddedJob(JobGraph graph) {
        this.graph = graph;
        ExecutionConfig config = graph.streams().config();
        backends = StateBackends.of(config);
        splits = new SplitAssignment(graph.streams());
        supervisor = new Supervisor(this);
        mayRestart = config.hasSettings()
                && Recovery.isNeeded(config)
                && recovery().restarts().mayRestart();
    }

    public static EmbeddedJob start(JobGraph graph) {
        EmbeddedJob job = new EmbeddedJob(graph);
        job.progress = graph.streams().config().isProgressBarEnabled() ? ProgressBar.of(job, graph.streams()) : null;
        try {
            job.supervisor.start();
        } catch (RuntimeException | Error e) {
            Recovery opened = job.recovery;
            if (opened != null) {
                new Closer().close(() -> opened.close(false));
            }
            job.splits.jobEnded(e);
            throw e;
        }
        return job;
    }

    /** Whether results of a job with these settings may have to be taken back. */
    public static boolean mayRepeat(ExecutionConfig config) {
        return config.hasSettings() && (config.isCheckpointingEnabled() || new RestartPolicy(config).mayRestart());
    }

    boolean resumesDrain() {
        Recovery from = recovery;
        return from != null && from.resumesDrain();
    }

    Attempt newAttempt(int number) {
        Recovery from = recovery;
        RestorePlan plan;
        try {
            plan = from == null ? null : from.plan();
        } catch (IOException e) {
            throw new JobExecutionException("The job cannot start. " + e.getMessage(), e);
        }
        splits.startFrom(plan);

        JobReport totals = from == null || plan == null
                ? new JobReport()
                : from.totalsAt(plan.checkpoint().id());
        return new Attempt(this, number, plan, totals);
    }

    @Override
    public CompletableFuture<JobExecutionResult> getJobExecutionResult() {
        return outcome.future();
    }

    @Override
    public JobID getJobID() {
        return id;
    }

    @Override
    public CompletableFuture<JobStatus> getJobStatus() {
        return CompletableFuture.completedFuture(status());
    }

    private JobStatus status() {
        JobStatus ended = outcome.status();
        return ended != null ? ended : supervisor.status();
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

    Duration runtime() {
        Duration ended = finalRuntime;
        return ended != null ? ended : Duration.ofNanos(System.nanoTime() - startNanos);
    }

    @Override
    public List<Finding> diagnose() throws InterruptedException {
        return status() == JobStatus.RUNNING ? new JobWatch(attempt(), recovery).diagnose() : List.of();
    }

    void note(@Nullable JobExecutionException failure) {
        if (failure != null && !(failure instanceof JobCancellationException)) {
            lastFailure = new JobWatch.Failed(Instant.now(), failure);
        }
    }

    @Override
    public CompletableFuture<JobExecutionResult> drain() {
        supervisor.drain();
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
        return taken.thenCompose(path -> outcome.future().thenApply(ended -> path))
                .whenCompleteAsync((path, failure) -> {});
    }

    private CompletableFuture<String> savepoint(
            @Nullable String directory, SavepointFormatType format, SavepointRequest.Ending ending) {
        try {
            StoragePath parent =
                    SavepointRequest.parentFor(directory, graph.streams().config());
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
        if (outcome.status() == null) {
            supervisor.cancel(new JobCancellationException(graph.streams().jobName()));
        }
        return outcome.future().<Void>handle((finished, thrown) -> null);
    }

    @Override
    public void close() {
        CompletableFuture<Void> stopped = cancel();
        // A function that closes its own job would wait for itself.
        if (attempt().threads().runningOn(Thread.currentThread()) == null) {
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
            made = new Recovery(graph.streams(), supervisor);
            recovery = made;
        }
        return made;
    }

    @Nullable
    Recovery recoveryIfMade() {
        return recovery;
    }

    private Attempt attempt() {
        return supervisor.attempt();
    }

    /** The failure is null if the job has finished. */
    void end(@Nullable JobExecutionException failure) {
        splits.jobEnded(failure);
        finalRuntime = runtime();
        ProgressBar bar = progress;
        if (bar != null) {
            bar.close();
        }
        if (failure != null) {
            note(failure);
            outcome.fail(failure);
            return;
        }
        try {
            outcome.finish(attempt().report().toResult(id, runtime()));
        } catch (RuntimeException e) {
            end(new JobExecutionException("An accumulator failed to give its value: " + Throwables.describe(e), e));
        }
    }

    JobOutcome outcome() {
        return outcome;
    }

    void showProgress() {
        ProgressBar bar = progress;
        if (bar != null) {
            bar.start();
        }
    }
}
