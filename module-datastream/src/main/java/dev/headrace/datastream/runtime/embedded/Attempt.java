package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.runtime.batch.BatchResources;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.datastream.spi.graph.JobGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.support.WatermarkGroup;
import dev.headrace.network.InputChannel;
import dev.headrace.network.NetworkBufferPool;
import dev.headrace.network.PipelinedPartition;
import dev.headrace.network.ResultPartition;
import dev.headrace.network.WaitTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One run of a job's tasks, from its start or a restart: a thread for each subtask, one for timers, and a pool of
 * segments. The first failure stops the other tasks. Any thread may call it.
 */
final class Attempt {
    private final EmbeddedJob job;
    private final JobGraph graph;
    private final int number;
    private final @Nullable RestorePlan plan;
    private final JobReport totalsAtStart;
    private final NetworkBufferPool segments;
    private final ScheduledThreadPoolExecutor timers;
    private final List<Task> tasks;
    private final TaskThreads threads;
    private long bufferBytes;
    private final Map<String, WatermarkGroup> watermarkGroups = new ConcurrentHashMap<>();
    private final Map<Integer, CountDownLatch> openingByOperator = new ConcurrentHashMap<>();
    private final JobReport report = new JobReport();
    private final AtomicInteger opening = new AtomicInteger();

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
        Task[] all = new Task[execution.subtasks().size()];
        tasks = Arrays.asList(all);
        threads = new TaskThreads(all);
        timers = new JobExecutor("headrace timers", 1, threads);
        for (ExecutionGraph.Subtask subtask : execution.subtasks()) {
            all[subtask.id()] = new Task(this, subtask, splits().of(subtask));
        }
        opening.set(all.length);
        BufferPlan buffers = BufferPlan.take(execution);
        bufferBytes = buffers.bytes();
        segments = buffers.newPool();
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
            if (draining) {
                started.stop();
            }
        }
        threads.start();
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
        if (splits().hasEndlessInput() && Recovery.isDurable(graph.streams().config())) {
            // The next run goes on from a last checkpoint, also if the job takes no others.
            keepsFinishedTasks = true;
            startCoordinator();
        }
        SplitDiscovery discovering = discovery;
        if (discovering != null) {
            discovering.stop();
        }
        for (Task task : tasks) {
            task.windDown();
        }
    }

    /** Whether the next run goes on where this one has ended, once all tasks have finished. */
    boolean leavesInput() {
        return suspended || (draining && tasks.stream().anyMatch(Task::leavesInput));
    }

    TaskThreads threads() {
        return threads;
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
        return threads.failure();
    }

    boolean isStopping() {
        return threads.isStopping();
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
        int buffers = BufferPlan.buffersFor(consumers.size());
        // No barrier waits behind the records of a batch.
        return batchResources == null
                ? PipelinedPartition.paced(segments, buffers, consumers, backPressure)
                : new PipelinedPartition(segments, buffers, consumers, backPressure);
    }

    void stop(JobExecutionException reason) {
        threads.stop(reason);
    }

    void taskOpened() {
        CheckpointCoordinator taker = coordinator;
        if (opening.decrementAndGet() == 0 && taker != null) {
            taker.start();
        }
    }

    /** No checkpoint begins after this. Returns the coordinator, if there is one. */
    synchronized @Nullable CheckpointCoordinator end() {
        ended = true;
        return coordinator;
    }

    /** Called when the tasks have ended or been given up. */
    void release() {
        BufferPlan.giveBack(bufferBytes);
        bufferBytes = 0;
        SplitDiscovery discovering = discovery;
        if (discovering != null) {
            discovering.close();
        }
        timers.shutdownNow();
        segments.close();
        releaseResources(!isStopping());
    }
}
