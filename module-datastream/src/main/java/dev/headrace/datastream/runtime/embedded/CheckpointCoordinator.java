package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.CheckpointConfig;
import dev.headrace.datastream.config.CheckpointingOptions;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.runtime.storage.PendingCheckpoint;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.datastream.spi.support.Throwables;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Takes the checkpoints and savepoints of one attempt, one at a time: triggers the tasks, has their parts written,
 * publishes the whole and tells the tasks.
 *
 * <p><b>Thread:</b> any may call it. The calls become messages to the recovery's thread, which owns all fields.
 */
final class CheckpointCoordinator {
    private static final long RETRY_MILLIS = 1000;

    private final Attempt attempt;
    private final Recovery recovery;
    private final List<Task> tasks;
    private final CheckpointConfig config;
    private final ExecutorService writers;
    private final Deque<SavepointRequest> savepoints = new ArrayDeque<>();
    private final BitSet finished = new BitSet();
    // Those that have closed, or been told that they may.
    private final BitSet released = new BitSet();
    private @Nullable CheckpointWriter pending;
    private volatile @Nullable Checkpoint current;
    // The time-out while a checkpoint is pending, and otherwise the start of the next.
    private @Nullable Future<?> timer;
    private long beganNanos = System.nanoTime();
    private boolean due;
    private int failuresInARow;
    private boolean closed;
    // When the message that is being handled began, for other threads.
    private volatile long busySinceNanos;
    private volatile boolean busy;

    CheckpointCoordinator(Attempt attempt, Recovery recovery, List<Task> tasks, CheckpointConfig config) {
        this.attempt = attempt;
        this.recovery = recovery;
        this.tasks = tasks;
        this.config = config;
        writers = new JobExecutor(
                "headrace checkpoint writer", Runtime.getRuntime().availableProcessors(), attempt.threads());
    }

    /** The checkpoint that tasks should take part in, if any. */
    @Nullable
    Checkpoint current() {
        return current;
    }

    /** All tasks have opened, so the interval starts to count. */
    void start() {
        send(() -> {
            if (pending == null) {
                beganNanos = System.nanoTime();
                scheduleNext();
            }
        });
    }

    void requestCheckpoint() {
        send(() -> due = true);
    }

    void extendTimeout() {
        send(() -> {
            if (pending != null) {
                watch(pending);
            }
        });
    }

    void requestSavepoint(SavepointRequest savepoint) {
        send(() -> savepoints.add(savepoint), () -> savepoint.fail("the job has ended.", null));
    }

    void taskFinished(Task task) {
        send(() -> noteFinished(task));
    }

    private void noteFinished(Task task) {
        finished.set(task.subtask().id());
        due |= isLastCheckpointNeeded();
    }

    private boolean isLastCheckpointNeeded() {
        return finished.cardinality() == tasks.size() && attempt.keepsFinishedTasks();
    }

    /** The task has closed without a failure, and {@link Task#remains} stands for it. */
    void taskRetired(Task task) {
        send(() -> {
            released.set(task.subtask().id());
            if (!finished.get(task.subtask().id())) {
                noteFinished(task);
            }
            if (pending != null) {
                write(pending, task, requireNonNull(task.remains()));
            }
        });
    }

    /** Takes over the snapshot. */
    void acknowledge(Task task, long checkpointId, TaskSnapshot snapshot) {
        send(
                () -> {
                    if (pending != null && pending.checkpoint.id() == checkpointId) {
                        write(pending, task, snapshot);
                    } else {
                        snapshot.discard();
                    }
                },
                snapshot::discard);
    }

    private void send(Runnable message) {
        send(message, () -> {});
    }

    private void send(Runnable message, Runnable ifClosed) {
        if (!recovery.tryExecute(() -> handle(message, ifClosed))) {
            ifClosed.run();
        }
    }

    private void handle(Runnable message, Runnable ifClosed) {
        if (closed) {
            ifClosed.run();
            return;
        }
        busySinceNanos = System.nanoTime();
        busy = true;
        try {
            message.run();
            beginNext();
        } catch (RuntimeException e) {
            attempt.stop(new JobExecutionException("A checkpoint failed: " + Throwables.describe(e), e));
        } finally {
            busy = false;
        }
    }

    /** Stops the job if the storage has held up this thread, and with it its timer, for longer than a checkpoint may take. */
    void checkStorage() {
        long timeout = config.getCheckpointTimeout();
        if (busy && TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - busySinceNanos) > timeout) {
            attempt.stop(new JobExecutionException(
                    "A checkpoint failed: its storage has not answered for over " + timeout + " ms.", null));
        }
    }

    private void setTimer(long delayMillis, Runnable message) {
        cancelTimer();
        timer = recovery.thread().schedule(() -> handle(message, () -> {}), delayMillis, TimeUnit.MILLISECONDS);
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel(false);
        }
    }

    private void beginNext() {
        while (pending == null && released.cardinality() < tasks.size() && !attempt.isStopping()) {
            SavepointRequest savepoint = savepoints.peek();
            boolean ready = savepoint == null
                    ? due
                    : savepoint.ending() != SavepointRequest.Ending.DRAIN || finished.cardinality() == tasks.size();
            if (!ready) {
                return;
            }
            begin(savepoints.poll());
        }
    }

    private void begin(@Nullable SavepointRequest savepoint) {
        due = false;
        beganNanos = System.nanoTime();
        SnapshotRequest request = new SnapshotRequest(
                recovery.nextId(), System.currentTimeMillis(), savepoint != null && savepoint.portable());
        Checkpoint checkpoint =
                new Checkpoint(request, savepoint != null && savepoint.ending() == SavepointRequest.Ending.SUSPEND);
        CheckpointWriter begun;
        try {
            PendingCheckpoint files = recovery.begin(request, savepoint == null ? null : savepoint.parent());
            begun = new CheckpointWriter(checkpoint, savepoint, files, tasks.size());
        } catch (IOException e) {
            failed(savepoint, String.valueOf(e.getMessage()), e);
            return;
        }
        pending = begun;
        recovery.log().begun(request);
        current = checkpoint;
        watch(begun);
        begun.include(attempt.splits().storeWhile(() -> tasks.forEach(task -> task.trigger(checkpoint))));
        for (Task task : tasks) {
            TaskSnapshot remains = task.remains();
            if (remains != null) {
                write(begun, task, remains);
            }
        }
    }

    /**
     * Gives the checkpoint up once its time is over, unless its barriers are still moving up behind records. Those are few
     * unless a consumer has suddenly slowed down, and a restart would only have to process them again.
     */
    private void watch(CheckpointWriter begun) {
        long timeout = config.getCheckpointTimeout();
        setTimer(timeout / 2, () -> watchProgress(begun, timeout));
    }

    private void watchProgress(CheckpointWriter begun, long timeout) {
        long before = begun.progress(tasks);
        setTimer(timeout - timeout / 2, () -> {
            if (begun.progress(tasks) == before) {
                abort(begun, "It took over " + timeout + " ms. " + begun.holdUp(tasks), null, true);
            } else {
                watchProgress(begun, timeout);
            }
        });
    }

    private void write(CheckpointWriter into, Task task, TaskSnapshot snapshot) {
        if (!into.accept(task, snapshot)) {
            snapshot.discard();
            return;
        }
        writers.execute(() -> {
            try {
                into.write(task.subtask(), snapshot);
                send(() -> {
                    if (into.equals(pending) && into.written()) {
                        publish(into);
                    }
                });
            } catch (IOException | RuntimeException e) {
                send(() -> abort(into, Throwables.describe(e), e, true));
            }
        });
    }

    private void publish(CheckpointWriter whole) {
        long id = whole.checkpoint.id();
        recovery.keepTotals(id, attempt.totalsAtStart(), whole.totals);
        // A drain that is complete but for the commits leaves a checkpoint like any other, from which a run reads on.
        if (attempt.isDraining() && !(whole.finished.cardinality() == tasks.size() && attempt.leavesInput())) {
            whole.files.markDrained();
        }
        StoredCheckpoint stored;
        try {
            stored = whole.files.publish();
        } catch (IOException e) {
            abort(whole, String.valueOf(e.getMessage()), e, false);
            return;
        }
        recovery.published(id);
        recovery.log().completed(stored, System.nanoTime() - beganNanos);
        pending = null;
        current = null;
        failuresInARow = 0;
        if (whole.savepoint != null && whole.savepoint.ending() != SavepointRequest.Ending.NONE) {
            attempt.stoppedBySavepoint(whole.checkpoint.suspends());
            released.set(0, tasks.size());
        } else if (mayRelease(whole)) {
            released.or(whole.finished);
        }
        for (Task task : tasks) {
            task.checkpointCompleted(id, released.get(task.subtask().id()));
        }
        if (whole.savepoint != null) {
            whole.savepoint.path().complete(stored.path().toString());
        }
        scheduleNext();
    }

    /**
     * A task that closes gives up its keyed state. A waiting savepoint needs that, and so does any checkpoint of a drained
     * job, whose sources have records left.
     */
    private boolean mayRelease(CheckpointWriter published) {
        return savepoints.isEmpty() && (!attempt.isDraining() || published.finished.cardinality() == tasks.size());
    }

    private void abort(CheckpointWriter given, String reason, @Nullable Throwable cause, boolean certain) {
        if (!given.equals(pending)) {
            return;
        }
        pending = null;
        current = null;
        given.files.abort();
        for (Task task : tasks) {
            task.checkpointAborted(given.checkpoint.id(), certain);
        }
        if (given.checkpoint.suspends()) {
            // Some tasks have stopped for good.
            attempt.stop(new JobExecutionException("The savepoint that was to stop the job failed: " + reason, cause));
        }
        failed(given.savepoint, reason, cause);
    }

    private void failed(@Nullable SavepointRequest savepoint, String reason, @Nullable Throwable cause) {
        recovery.log().failed(reason, savepoint != null);
        if (savepoint != null) {
            savepoint.fail(reason, cause);
            due |= isLastCheckpointNeeded();
        } else if (++failuresInARow > config.getTolerableCheckpointFailureNumber()) {
            attempt.stop(new JobExecutionException(
                    "A checkpoint failed, and %s allows no more than %d in a row. %s"
                            .formatted(CheckpointingOptions.TOLERABLE_FAILURE_NUMBER.key(), failuresInARow - 1, reason),
                    cause));
        } else {
            Log.warn("A checkpoint failed, and the job goes on. " + reason);
        }
        scheduleNext();
    }

    private void scheduleNext() {
        cancelTimer();
        if (config.isCheckpointingEnabled()) {
            long since = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - beganNanos);
            long wait = Math.max(config.getCheckpointInterval() - since, config.getMinPauseBetweenCheckpoints());
            setTimer(wait, () -> due = true);
        } else if (isLastCheckpointNeeded()) {
            setTimer(RETRY_MILLIS, () -> due = true);
        }
    }

    /** Gives up what is pending, and returns once no snapshot is in use and nothing more can be published. Recovery's thread only. */
    void close() throws InterruptedException {
        closed = true;
        writers.shutdown();
        recovery.log().abandoned();
        cancelTimer();
        if (pending != null && pending.savepoint != null) {
            savepoints.add(pending.savepoint);
        }
        savepoints.forEach(savepoint -> savepoint.fail("the job stopped first.", attempt.failure()));
        if (pending != null) {
            pending.files.abort();
            pending = null;
        }
        writers.awaitTermination(Long.MAX_VALUE, TimeUnit.MILLISECONDS);
    }
}
