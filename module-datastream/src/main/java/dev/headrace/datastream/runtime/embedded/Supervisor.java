package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.JobCancellationException;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.job.SuppressRestartsException;
import dev.headrace.datastream.spi.host.Failures;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.datastream.spi.support.Throwables;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The thread that sees a job to its end: it waits for each attempt, restarts it, and gives the result. It also keeps the JVM
 * alive between two attempts. It runs no function and never touches the storage, so nothing can hold it up for longer than
 * the cancellation time-out.
 *
 * <p><b>Thread:</b> any may call what is not private.
 */
final class Supervisor implements Runnable, JobExecutor.Failures {

    private static final long TICK_MILLIS = 1000;
    private static final long LEAST_PATIENCE_MILLIS = 200;

    private final EmbeddedJob job;
    private final String name;
    private final long patienceMillis;
    private final CountDownLatch started = new CountDownLatch(1);

    private volatile @Nullable Attempt attempt;
    private boolean ranOutOfHeap;
    private boolean storageStalled;

    // Guarded by this.
    private @Nullable JobExecutionException cancellation;
    private long cancelledNanos;
    private boolean draining;
    private boolean restarting;

    Supervisor(EmbeddedJob job) {
        this.job = job;
        name = job.graph().streams().jobName();
        long timeout = job.graph().streams().config().getTaskCancellationTimeout();
        patienceMillis = timeout > 0 ? timeout : Long.MAX_VALUE;
    }

    /** Returns once the tasks' threads run. What keeps the first attempt from being made is thrown on the caller's thread. */
    void start() {
        attempt = job.newAttempt(0);
        Thread thread = new Thread(this, "headrace job " + name);
        thread.setDaemon(false);
        try {
            thread.start();
        } catch (OutOfMemoryError e) {
            attempt().release();
            throw e;
        }
        try {
            started.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    Attempt attempt() {
        return requireNonNull(attempt);
    }

    @Override
    public boolean stop(Throwable reason) {
        return attempt().threads().stop(reason);
    }

    void cancel(JobExecutionException reason) {
        synchronized (this) {
            if (cancellation != null) {
                return;
            }
            cancellation = reason;
            cancelledNanos = System.nanoTime();
            notifyAll();
        }
        stop(reason);
    }

    void drain() {
        synchronized (this) {
            draining = true;
        }
        attempt().drain();
    }

    /** Of a job that has not ended. */
    synchronized JobStatus status() {
        if (restarting) {
            return cancellation == null ? JobStatus.RESTARTING : JobStatus.CANCELLING;
        }
        JobExecutionException reason = attempt().failure();
        return reason == null
                ? JobStatus.RUNNING
                : reason instanceof JobCancellationException ? JobStatus.CANCELLING : JobStatus.FAILING;
    }

    @Override
    public void run() {
        try {
            job.showProgress();
            job.end(closeStorage(runAttempts()));
        } catch (Throwable thrown) {
            giveUp(thrown);
        } finally {
            started.countDown();
        }
    }

    /** Returns the job's failure, or null if it has finished. */
    private @Nullable JobExecutionException runAttempts() throws InterruptedException {
        while (true) {
            Attempt current = attempt();
            HeapReserve.fill();
            current.start(isDraining());
            started.countDown();
            awaitEnd(current);
            JobExecutionException failure = current.failure();
            long delay = failure == null ? RestartPolicy.NEVER : delayBeforeRestart(current, failure);
            if (failure == null || delay == RestartPolicy.NEVER) {
                return failure;
            }
            JobExecutionException obstacle = restart(current, failure, delay);
            if (obstacle != null) {
                return obstacle;
            }
        }
    }

    private void awaitEnd(Attempt current) throws InterruptedException {
        boolean allEnded = awaitTasks(current);
        if (current.threads().hasFailed()) {
            HeapReserve.releaseAll();
        }
        if (allEnded) {
            current.threads().hearTasks();
        } else {
            current.threads().noteStuck(patienceMillis);
            current.preventRestart("some of its threads are stuck");
        }
        CheckpointCoordinator coordinator = current.end();
        try {
            if (coordinator != null) {
                onStorageThread(() -> {
                    coordinator.close();
                    return coordinator;
                });
            }
        } catch (ExecutionException e) {
            current.threads().stop(requireNonNull(e.getCause()));
        } catch (TimeoutException e) {
            current.threads().stop(e);
            current.preventRestart("its checkpoint storage does not answer");
        } finally {
            current.release();
        }
    }

    private synchronized boolean isDraining() {
        draining |= job.resumesDrain();
        return draining;
    }

    /** Answers false if some have not stopped in time. */
    private boolean awaitTasks(Attempt current) throws InterruptedException {
        TaskThreads threads = current.threads();
        while (true) {
            boolean stopping = threads.isStopping();
            long left = stopping ? patienceLeft(threads.stoppedAt()) : TICK_MILLIS;
            try {
                tick(current, stopping);
            } catch (OutOfMemoryError e) {
                threads.stop(e);
            }
            if (threads.awaitEnd(Math.max(1, Math.min(left, TICK_MILLIS)), stopping)) {
                return true;
            }
            if (left <= 0) {
                return false;
            }
        }
    }

    private static void tick(Attempt current, boolean stopping) {
        if (stopping) {
            // Again and again, since a function may swallow an interrupt and block once more.
            current.threads().interrupt();
            return;
        }
        HeapReserve.fill();
        CheckpointCoordinator coordinator = current.coordinator();
        if (coordinator != null) {
            coordinator.checkStorage();
        }
    }

    private long patienceLeft(long sinceNanos) {
        return patienceMillis - (System.nanoTime() - sinceNanos) / 1_000_000;
    }

    private long delayBeforeRestart(Attempt failed, JobExecutionException reason) {
        if (!job.mayRestart() || Failures.isFinal(reason)) {
            return RestartPolicy.NEVER;
        }
        boolean before = ranOutOfHeap;
        ranOutOfHeap = Throwables.chainOf(reason).stream().anyMatch(OutOfMemoryError.class::isInstance);
        String obstacle = before && ranOutOfHeap ? "it has run out of memory twice in a row" : failed.restartObstacle();
        if (obstacle != null) {
            String message = "The job is not restarted, since " + obstacle + ".";
            Log.warn(message);
            reason.addSuppressed(new SuppressRestartsException(message, null));
            return RestartPolicy.NEVER;
        }
        return job.recovery().restarts().delayAfterFailureAt(job.runtime().toMillis());
    }

    /** Makes the next attempt, or returns why there is none. */
    private @Nullable JobExecutionException restart(Attempt failed, JobExecutionException failure, long delay)
            throws InterruptedException {
        if (cancellation() == null) {
            synchronized (this) {
                restarting = true;
            }
            Log.warn("The job \"%s\" restarts in %d ms. %s".formatted(name, delay, failure.getMessage()));
            job.note(failure);
            pause(delay);
        }
        if (cancellation() != null) {
            return cancellation();
        }
        Attempt next;
        try {
            next = onStorageThread(() -> job.newAttempt(failed.number() + 1));
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            JobExecutionException reason =
                    new JobExecutionException("The restart failed. " + cause.getMessage(), cause);
            reason.addSuppressed(failure);
            return reason;
        } catch (TimeoutException e) {
            return cancellation();
        }
        synchronized (this) {
            attempt = next;
            restarting = false;
            if (cancellation != null) {
                next.stop(cancellation);
            }
        }
        return null;
    }

    private synchronized @Nullable JobExecutionException cancellation() {
        return cancellation;
    }

    private synchronized void pause(long millis) throws InterruptedException {
        long began = System.nanoTime();
        for (long left = millis;
                left > 0 && cancellation == null;
                left = millis - (System.nanoTime() - began) / 1_000_000) {
            wait(left);
        }
    }

    /** Returns the job's failure, which may be new. */
    private @Nullable JobExecutionException closeStorage(@Nullable JobExecutionException failure)
            throws InterruptedException {
        Recovery recovery = job.recoveryIfMade();
        if (recovery == null) {
            return failure;
        }
        boolean forget = failure == null
                ? !attempt().leavesInput()
                : failure instanceof JobCancellationException
                        && job.graph()
                                .streams()
                                .config()
                                .getCheckpointConfig()
                                .getExternalizedCheckpointRetention()
                                .deleteOnCancellation();
        synchronized (this) {
            restarting = false;
        }
        try {
            onStorageThread(() -> {
                recovery.close(forget);
                return recovery;
            });
        } catch (ExecutionException | TimeoutException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            if (failure == null) {
                return new JobExecutionException(
                        "The job has committed its output, but cannot note that it has finished: " + cause, cause);
            }
            failure.addSuppressed(cause);
        }
        return failure;
    }

    /** Once the job has to stop, the work is left to end by itself if it takes too long. Until then the job's folder stays locked. */
    private <T> T onStorageThread(Callable<T> work) throws InterruptedException, ExecutionException, TimeoutException {
        FutureTask<T> outcome = new FutureTask<>(work);
        job.recovery().thread().execute(outcome);
        while (!storageStalled) {
            try {
                return outcome.get(LEAST_PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillAtIt) {
                storageStalled = isOverdue();
            }
        }
        throw new TimeoutException("The checkpoint storage has not answered within " + patienceMillis + " ms.");
    }

    private synchronized boolean isOverdue() {
        TaskThreads threads = attempt().threads();
        return (cancellation != null && patienceLeft(cancelledNanos) <= 0)
                || (!restarting && threads.isStopping() && patienceLeft(threads.stoppedAt()) <= 0);
    }

    /** Tries once more when the orderly way has thrown, as it may while something outside the job fills the heap. */
    private void giveUp(Throwable thrown) {
        stop(thrown);
        HeapReserve.releaseAll();
        try {
            awaitEnd(attempt());
            job.end(closeStorage(attempt().failure()));
        } catch (Throwable again) {
            job.outcome().failUnexplained();
        }
    }
}
