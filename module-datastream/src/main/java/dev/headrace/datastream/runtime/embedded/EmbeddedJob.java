package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.JobCancellationException;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.runtime.batch.BatchResources;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.chain.StateBackends;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.core.WatermarkGroup;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.graph.JobGraph;
import dev.headrace.datastream.runtime.state.StateBackendFactory;
import dev.headrace.network.InputChannel;
import dev.headrace.network.NetworkBufferPool;
import dev.headrace.network.PipelinedPartition;
import dev.headrace.network.ResultPartition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A job running in this JVM: a thread for each subtask, one for timers, and a pool of segments. The first failure
 * cancels the other tasks, and the last task to end completes the result. Any thread may call it.
 */
public final class EmbeddedJob implements JobClient {
    private final long startNanos = System.nanoTime();
    private final JobID id = new JobID();
    private final JobGraph graph;
    private final StateBackendFactory backends;
    private final NetworkBufferPool segments;
    private final ScheduledThreadPoolExecutor timers;
    private final List<Task> tasks = new ArrayList<>();
    private final SplitAssignment splits = new SplitAssignment();
    private final Map<String, WatermarkGroup> watermarkGroups = new ConcurrentHashMap<>();
    private final JobReport report = new JobReport();
    private final CompletableFuture<JobExecutionResult> result = new CompletableFuture<>();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicReference<@Nullable JobExecutionException> failure = new AtomicReference<>();
    private final @Nullable BatchResources batchResources;
    // Guarded by this.
    private @Nullable JobMemory memory;

    private EmbeddedJob(JobGraph graph) {
        this.graph = graph;
        backends = StateBackends.of(graph.streams().config());
        batchResources = graph.streams().config().isBatch() ? new BatchResources(graph) : null;
        ExecutionGraph execution = new ExecutionGraph(graph);
        segments = BufferPlan.of(execution).newPool();
        timers = new ScheduledThreadPoolExecutor(1, EmbeddedJob::timerThread, new ThreadPoolExecutor.DiscardPolicy());
        timers.setRemoveOnCancelPolicy(true);
        for (ExecutionGraph.Subtask subtask : execution.subtasks()) {
            tasks.add(new Task(this, subtask, splits.of(subtask)));
        }
        running.set(tasks.size());
    }

    public static EmbeddedJob start(JobGraph graph) {
        EmbeddedJob job = new EmbeddedJob(graph);
        for (Task task : job.tasks) {
            try {
                task.thread().start();
            } catch (OutOfMemoryError e) {
                job.stop(new JobExecutionException(
                        "Cannot start a thread for each of the job's " + job.tasks.size()
                                + " subtasks; lower the parallelism.",
                        e));
                task.close();
            }
        }
        return job;
    }

    private static Thread timerThread(Runnable work) {
        Thread thread = new Thread(work, "headrace timers");
        thread.setDaemon(true);
        return thread;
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
        boolean ended = result.isDone();
        JobExecutionException reason = failure.get();
        JobStatus status;
        if (ended && !result.isCompletedExceptionally()) {
            status = JobStatus.FINISHED;
        } else if (reason instanceof JobCancellationException) {
            status = ended ? JobStatus.CANCELED : JobStatus.CANCELLING;
        } else if (ended) {
            status = JobStatus.FAILED;
        } else {
            status = reason == null ? JobStatus.RUNNING : JobStatus.FAILING;
        }
        return CompletableFuture.completedFuture(status);
    }

    @Override
    public CompletableFuture<Map<String, Object>> getAccumulators() {
        JobReport soFar = new JobReport();
        return CompletableFuture.allOf(tasks.stream()
                        .map(task -> task.addAccumulatorsTo(soFar))
                        .toArray(CompletableFuture<?>[]::new))
                .thenApply(added -> soFar.accumulatorValues());
    }

    @Override
    public CompletableFuture<JobExecutionResult> drain() {
        for (Task task : tasks) {
            task.windDown();
        }
        return getJobExecutionResult();
    }

    @Override
    public CompletableFuture<Void> cancel() {
        if (!result.isDone()) {
            stop(new JobCancellationException(graph.streams().jobName()));
        }
        return result.<Void>handle((finished, thrown) -> null);
    }

    @Override
    public void close() {
        CompletableFuture<Void> stopped = cancel();
        // A function that closes its own job would wait for itself.
        if (tasks.stream().noneMatch(task -> task.thread().equals(Thread.currentThread()))) {
            stopped.join();
        }
    }

    /** The job's segments that are not back in its pool. Once the job has ended, there are none. */
    public int segmentsInUse() {
        return segments.segmentsInUse();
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

    ScheduledExecutorService timers() {
        return timers;
    }

    WatermarkGroup watermarkGroup(String name) {
        return watermarkGroups.computeIfAbsent(name, absent -> new WatermarkGroup());
    }

    StateBackendFactory backends() {
        return backends;
    }

    JobReport report() {
        return report;
    }

    @Nullable
    BatchResources batchResources() {
        return batchResources;
    }

    /** Made on first use, since most streaming jobs need none. */
    synchronized JobMemory memory() {
        if (memory == null) {
            memory = new JobMemory(graph, batchResources == null ? 1 : batchResources.usersOfSlot());
        }
        return memory;
    }

    private synchronized void releaseResources(boolean finished) {
        if (batchResources != null) {
            batchResources.close();
        }
        if (memory != null) {
            memory.close(finished);
        }
    }

    List<InputChannel> channels(List<ExecutionGraph.Channel> channels) {
        List<InputChannel> consumers = new ArrayList<>();
        for (ExecutionGraph.Channel channel : channels) {
            consumers.add(tasks.get(channel.consumer().id()).channel(channel.index()));
        }
        return consumers;
    }

    ResultPartition partition(List<InputChannel> consumers) {
        return new PipelinedPartition(segments, BufferPlan.buffersFor(consumers.size()), consumers);
    }

    /** Only the first failure counts; later ones are the other tasks being stopped. */
    void fail(OperatorFailure thrown) {
        stop(thrown.toJobFailure());
    }

    /** Unlike being stopped, failing to close is worth knowing even when the job has failed already. */
    void failWhileClosing(OperatorFailure thrown) {
        JobExecutionException closing = thrown.toJobFailure();
        if (!stop(closing)) {
            requireNonNull(failure.get()).addSuppressed(closing);
        }
    }

    /** Answers whether this is the first reason to stop. */
    private boolean stop(JobExecutionException reason) {
        if (!failure.compareAndSet(null, reason)) {
            return false;
        }
        cancelTasks();
        long timeout = graph.streams().config().getTaskCancellationTimeout();
        if (timeout > 0) {
            var unused = timers.schedule(() -> abandon(timeout), timeout, TimeUnit.MILLISECONDS);
        }
        return true;
    }

    /** Repeats until the job has ended, since a function may swallow an interrupt and block again. */
    private void cancelTasks() {
        for (Task task : tasks) {
            task.cancel();
        }
        var unused = timers.schedule(this::cancelTasks, 1, TimeUnit.SECONDS);
    }

    /** A thread cannot be killed, but the caller need not wait for ever: the failure shows where each one is stuck. */
    private void abandon(long waitedMillis) {
        for (Task task : tasks) {
            if (task.thread().isAlive()) {
                Throwable stuck = new IllegalStateException("The thread \"%s\" did not stop within %d ms."
                        .formatted(task.thread().getName(), waitedMillis));
                stuck.setStackTrace(task.thread().getStackTrace());
                requireNonNull(failure.get()).addSuppressed(stuck);
            }
        }
        complete();
    }

    void taskEnded() {
        if (running.decrementAndGet() == 0) {
            complete();
        }
    }

    private void complete() {
        timers.shutdownNow();
        segments.close();
        JobExecutionException reason = failure.get();
        releaseResources(reason == null);
        splits.jobEnded(reason);
        if (reason != null) {
            result.completeExceptionally(reason);
            return;
        }
        try {
            result.complete(report.toResult(id, Duration.ofNanos(System.nanoTime() - startNanos)));
        } catch (RuntimeException | Error e) {
            result.completeExceptionally(new JobExecutionException("An accumulator failed to give its value: " + e, e));
        }
    }
}
