package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Daemon threads that help a job. Whatever their work throws, or kills one of them, is reported and never swallowed. */
final class JobExecutor extends ScheduledThreadPoolExecutor {
    /** Takes what a thread has thrown, on that thread, and allocates nothing. */
    interface Failures {
        boolean stop(Throwable reason);
    }

    private final Failures failures;

    /** Work that comes after the shutdown is dropped. */
    JobExecutor(String name, int threads, Failures failures) {
        super(threads, new Threads(name, failures), new ThreadPoolExecutor.DiscardPolicy());
        this.failures = failures;
        setRemoveOnCancelPolicy(true);
        setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    @Override
    protected void afterExecute(Runnable work, @Nullable Throwable none) {
        if (work instanceof Future<?> outcome && outcome.isDone() && !outcome.isCancelled()) {
            try {
                outcome.get();
            } catch (ExecutionException e) {
                failures.stop(requireNonNull(e.getCause()));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private record Threads(String name, Failures failures) implements ThreadFactory, Thread.UncaughtExceptionHandler {
        @Override
        public Thread newThread(Runnable work) {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            thread.setUncaughtExceptionHandler(this);
            return thread;
        }

        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            failures.stop(thrown);
        }
    }
}
