package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.runtime.batch.BatchResources;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.core.OperatorFailure;
import dev.headrace.datastream.runtime.core.WatermarkGroup;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.graph.JobGraph;
import dev.headrace.datastream.runtime.graph.StreamNode;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.network.InputChannel;
import dev.headrace.network.NetworkBufferPool;
import dev.headrace.network.PipelinedPartition;
import dev.headrace.network.ResultPartition;
import dev.headrace.network.WaitTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One run of a job's tasks, from its start or a restart: a thread for each subtask, one for timers, and a pool of
 * segments. The first failure cancels the other tasks, and the last task to end reports to the job. Any thread may call it.
 */
final class Attempt {
    private final EmbeddedJob job;
    private final JobGraph graph;
    private final int number;
    private final @Nullable RestorePlan plan;
    private final JobReport totalsAtStart;
    private final NetworkBufferPool segments;
    private final ScheduledThreadPoolExecutor timers;
    private final List<Task> tasks = new ArrayList<>();
    private final Map<String, WatermarkGroup> watermarkGroups = new ConcurrentHashMap<>();
    private final Map<Integer, CountDownLatch> openingByOperator = new ConcurrentHashMap<>();
    private final JobReport report = new JobReport();
    private final AtomicInteger opening = new AtomicInteger();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicReference<@Nullable JobExecutionException> failure = new AtomicReference<>();
    private final @Nullable BatchResources batchResources;
    private volatile @Nullable SplitDiscovery discovery;
    private volatile @Nullable CheckpointCoordinator coordinator;
    private volatile boolean keepsFinishedTasks;
    private volatile boolean draining;
    private volatile boolean suspended;
    private volatile @Nullable String restartObstacle;
    // Guarded by this.
    private @Nullable JobMemory memory;
    private boolean ended;

    Attempt(EmbeddedJob job, int number, @Nullable RestorePlan plan, JobReport totalsAtStart) {
        this.job = job;
        this.number = number;
        this.plan = plan;
        this.totalsAtStart = totalsAtStart;
        graph = job.graph();
        report.addAll(totalsAtStart);
        batchResources = graph.streams().config().isBatch() ? new BatchResources(graph) : null;
        ExecutionGraph execution = new ExecutionGraph(graph);
        segments = BufferPlan.of(execution).newPool();
        timers = new ScheduledThreadPoolExecutor(1, Attempt::timerThread, new ThreadPoolExecutor.DiscardPolicy());
        timers.setRemoveOnCancelPolicy(true);
        for (ExecutionGraph.Subtask subtask : execution.subtasks()) {
            tasks.add(new Task(this, subtask, splits().of(subtask)));
        }
        opening.set(tasks.size());
        running.set(tasks.size());
    }

    /** With {@code drained}, the sources end before they read. */
    void start(boolean drained) {
        if (graph.streams().config().isCheckpointingEnabled()) {
            keepsFinishedTasks = true;
            startCoordinator();
        }
        List<SplitAssignment.Splits<?>> sources = splits().discovering();
        if (drained) {
            drain();
        } else if (!sources.isEmpty()) {
            SplitDiscovery started = new SplitDiscovery(this, tasks, sources.size());
            discovery = started;
            sources.forEach(source -> started.start(source, plan != null));
        }
        for (Task task : tasks) {
            try {
                task.thread().start();
            } catch (OutOfMemoryError e) {
                stop(new JobExecutionException(
                        "Cannot start a thread for each of the job's " + tasks.size()
                                + " subtasks; lower the parallelism.",
                        e));
                task.close();
            }
        }
    }

    private static Thread timerThread(Runnable work) {
        Thread thread = new Thread(work, "headrace timers");
        thread.setDaemon(true);
        return thread;
    }

    /** Null once the attempt has ended. */
    private synchronized @Nullable CheckpointCoordinator startCoordinator() {
        if (coordinator == null && !ended) {
            CheckpointCoordinator made = new CheckpointCoordinator(
                    this, job.recovery(), tasks, graph.streams().config().getCheckpointConfig());
            coordinator = made;
            // Those that retired before now had nobody to tell.
            tasks.stream().filter(task -> task.remains() != null).forEach(made::taskRetired);
        }
        return ended ? null : coordinator;
    }

    /** Null in a job without checkpoints, until its first savepoint. */
    @Nullable
    CheckpointCoordinator coordinator() {
        return coordinator;
    }

    void takeSavepoint(SavepointRequest savepoint) {
        CheckpointCoordinator taker = isStopping() ? null : startCoordinator();
        if (taker == null) {
            savepoint.fail("the job is not running.", failure());
            return;
        }
        if (savepoint.ending() != SavepointRequest.Ending.NONE) {
            keepsFinishedTasks = true;
        }
        taker.requestSavepoint(savepoint);
    }

    /** Whether a task whose input has ended waits for a checkpoint before it closes. */
    boolean keepsFinishedTasks() {
        return keepsFinishedTasks;
    }

    void stoppedBySavepoint(boolean toBeResumed) {
        suspended = toBeResumed;
        preventRestart("it was being stopped with a savepoint");
    }

    /** Whether a savepoint has stopped the job before the end of its input. */
    boolean isSuspended() {
        return suspended;
    }

    void preventRestart(String reason) {
        restartObstacle = reason;
    }

    /** Why no other attempt may follow this one, if there is a reason. */
    @Nullable
    String restartObstacle() {
        return restartObstacle;
    }

    void awaitPeers(StreamNode operator) throws InterruptedException {
        CountDownLatch peers =
                openingByOperator.computeIfAbsent(operator.id(), absent -> new CountDownLatch(operator.parallelism()));
        peers.countDown();
        peers.await();
    }

    CompletableFuture<Map<String, Object>> accumulators() {
        JobReport soFar = new JobReport();
        soFar.addAll(totalsAtStart);
        return CompletableFuture.allOf(tasks.stream()
                        .map(task -> task.addAccumulatorsTo(soFar))
                        .toArray(CompletableFuture<?>[]::new))
                .thenApply(added -> soFar.accumulatorValues());
    }

    boolean isDraining() {
        return draining;
    }

    void drain() {
        draining = true;
        SplitDiscovery discovering = discovery;
        if (discovering != null) {
            discovering.stop();
        }
        for (Task task : tasks) {
            task.windDown();
        }
    }

    boolean runsOn(Thread thread) {
        return tasks.stream().anyMatch(task -> task.thread().equals(thread));
    }

    NetworkBufferPool segments() {
        return segments;
    }

    List<Task> tasks() {
        return tasks;
    }

    EmbeddedJob job() {
        return job;
    }

    int number() {
        return number;
    }

    @Nullable
    RestorePlan plan() {
        return plan;
    }

    /** What earlier attempts had counted at the restored checkpoint. */
    JobReport totalsAtStart() {
        return totalsAtStart;
    }

    SplitAssignment splits() {
        return job.splits();
    }

    @Nullable
    JobExecutionException failure() {
        return failure.get();
    }

    boolean isStopping() {
        return failure.get() != null;
    }

    JobGraph graph() {
        return graph;
    }

    ScheduledExecutorService timers() {
        return timers;
    }

    WatermarkGroup watermarkGroup(String name) {
        return watermarkGroups.computeIfAbsent(name, absent -> new LocalWatermarkGroup());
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

    synchronized @Nullable JobMemory memoryIfMade() {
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

    /** A heavier record would leave much of a segment unused, so it crosses an exchange as bytes. */
    int heaviestObject() {
        return segments.segmentSize() / 4;
    }

    ResultPartition partition(List<InputChannel> consumers, WaitTime backPressure) {
        return new PipelinedPartition(segments, BufferPlan.buffersFor(consumers.size()), consumers, backPressure);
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
    boolean stop(JobExecutionException reason) {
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

    /** Repeats until the attempt has ended, since a function may swallow an interrupt and block again. */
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
        preventRestart("some of its threads are stuck");
        end();
    }

    void taskOpened() {
        CheckpointCoordinator taker = coordinator;
        if (opening.decrementAndGet() == 0 && taker != null) {
            taker.start();
        }
    }

    void taskEnded() {
        if (running.decrementAndGet() == 0) {
            end();
        }
    }

    private void end() {
        synchronized (this) {
            if (ended) {
                return;
            }
            ended = true;
        }
        CheckpointCoordinator taker = coordinator;
        if (taker == null) {
            release();
        } else {
            taker.close(this::release);
        }
    }

    private void release() {
        SplitDiscovery discovering = discovery;
        if (discovering != null) {
            discovering.close();
        }
        timers.shutdownNow();
        segments.close();
        releaseResources(!isStopping());
        job.attemptEnded(this);
    }
}
