package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.JobCancellationException;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.spi.support.Throwables;
import org.jspecify.annotations.Nullable;

/**
 * The threads of an attempt's tasks, and the first reason to stop them. The heap may be full when that reason comes, so
 * recording it and ending a task allocate nothing, and its message is made later.
 *
 * <p><b>Thread:</b> any.
 */
final class TaskThreads implements JobExecutor.Failures {
    // Loaded beforehand, since loading allocates.
    private static final Class<?> CANCELLATION = JobCancellationException.class;

    private final Task[] tasks;

    // Guarded by this.
    private int running;
    private @Nullable Thread thrownOn;
    private @Nullable JobExecutionException failure;
    private long stoppedNanos;
    private volatile @Nullable Throwable thrown;

    /** The array is filled before the threads start. */
    TaskThreads(Task[] tasks) {
        this.tasks = tasks;
        running = tasks.length;
    }

    void start() {
        for (Task task : tasks) {
            try {
                task.thread().start();
            } catch (OutOfMemoryError e) {
                HeapReserve.releaseForTasks();
                stop(new JobExecutionException(
                        "Cannot start a thread for each of the job's " + tasks.length
                                + " subtasks; lower the parallelism.",
                        e));
                task.close();
            }
        }
    }

    /** Answers whether this is the first reason. Later ones are the other tasks being stopped. */
    @Override
    public synchronized boolean stop(Throwable reason) {
        if (thrown != null) {
            return false;
        }
        thrown = reason;
        thrownOn = Thread.currentThread();
        stoppedNanos = System.nanoTime();
        notifyAll();
        if (hasFailed()) {
            // Whatever was thrown, a full heap may be behind it.
            HeapReserve.releaseForTasks();
        }
        for (Task task : tasks) {
            task.closeMailbox();
        }
        return true;
    }

    boolean isStopping() {
        return thrown != null;
    }

    boolean hasFailed() {
        return thrown != null && !CANCELLATION.isInstance(thrown);
    }

    /** As of {@link System#nanoTime}, once they are stopping. */
    synchronized long stoppedAt() {
        return stoppedNanos;
    }

    synchronized void taskEnded() {
        if (--running == 0) {
            notifyAll();
        }
    }

    /** Waits until all have ended, which it answers, or for the time, or until they begin to stop. */
    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    synchronized boolean awaitEnd(long millis, boolean stoppingBefore) throws InterruptedException {
        if (running > 0 && stoppingBefore == isStopping()) {
            wait(millis);
        }
        return running == 0;
    }

    void interrupt() {
        for (Task task : tasks) {
            task.interrupt();
        }
    }

    /** Called once all have ended. Only each task's own word makes a success. */
    void hearTasks() {
        for (Task task : tasks) {
            Throwable closing = task.failureToClose();
            if (closing != null) {
                // Unlike being stopped, this is worth knowing even when the job has failed already.
                requireNonNull(failure()).addSuppressed(task.blame(closing));
            } else if (!task.hasFinished() && !isStopping()) {
                stop(task.blame(new IllegalStateException("Its thread has ended before its work was done.")));
            }
        }
    }

    /** A thread cannot be killed, but the caller need not wait for ever: the failure shows where each one is stuck. */
    void noteStuck(long waitedMillis) {
        for (Task task : tasks) {
            if (task.thread().isAlive()) {
                Throwable stuck = new IllegalStateException("The thread \"%s\" did not stop within %d ms."
                        .formatted(task.thread().getName(), waitedMillis));
                stuck.setStackTrace(task.thread().getStackTrace());
                requireNonNull(failure()).addSuppressed(stuck);
            }
        }
    }

    synchronized @Nullable JobExecutionException failure() {
        Throwable reason = thrown;
        if (failure == null && reason != null) {
            failure = explain(reason, requireNonNull(thrownOn));
        }
        return failure;
    }

    private JobExecutionException explain(Throwable reason, Thread thread) {
        Task task = runningOn(thread);
        // A function may cancel its own job, but whatever else it throws is its operator's failure.
        if (task != null && task.hasThrown(reason)) {
            return task.blame(reason);
        }
        return reason instanceof JobExecutionException explained
                ? explained
                : new JobExecutionException(
                        "The thread \"" + thread.getName() + "\" failed: " + Throwables.describe(reason), reason);
    }

    @Nullable
    Task runningOn(Thread thread) {
        for (Task task : tasks) {
            if (task.thread().equals(thread)) {
                return task;
            }
        }
        return null;
    }
}
