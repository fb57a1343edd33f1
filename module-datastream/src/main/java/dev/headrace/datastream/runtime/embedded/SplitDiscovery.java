package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.spi.support.Throwables;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Asks sources for new splits during one attempt, on threads that may block, and deals those out. */
final class SplitDiscovery {
    private final Attempt attempt;
    private final List<Task> tasks;
    private final ScheduledExecutorService threads;
    // Guarded by the attempt's splits.
    private boolean stopped;

    SplitDiscovery(Attempt attempt, List<Task> tasks, int sources) {
        this.attempt = attempt;
        this.tasks = tasks;
        threads = new JobExecutor("headrace split discovery", sources, attempt.threads());
    }

    void start(SplitAssignment.Splits<?> source, boolean atOnce) {
        long interval = Math.max(
                1, requireNonNull(source.ledger.source().discoveryInterval()).toMillis());
        var unused = threads.scheduleWithFixedDelay(
                () -> discover(source), atOnce ? 0 : interval, interval, TimeUnit.MILLISECONDS);
    }

    private <S extends Serializable> void discover(SplitAssignment.Splits<S> source) {
        try {
            List<S> found = source.ledger.discover(source.node.parallelism());
            synchronized (attempt.splits()) {
                if (!stopped) {
                    deal(source, found);
                }
            }
        } catch (IOException | RuntimeException | Error e) {
            if (!threads.isShutdown()) {
                attempt.stop(new JobExecutionException(
                        "Operator \"" + source.node.name() + "\" cannot look for new splits: " + Throwables.describe(e),
                        e));
            }
        }
    }

    private <S extends Serializable> void deal(SplitAssignment.Splits<S> source, List<S> found) {
        long earlier = source.ledger.dealt();
        List<S> added = source.ledger.addNew(found);
        for (Task task : tasks) {
            if (!added.isEmpty() && task.subtask().vertex().head().id() == source.node.id()) {
                task.addSplits(SplitAssignment.share(added, earlier, task.subtask()));
            }
        }
    }

    /** No split is dealt after this. */
    void stop() {
        synchronized (attempt.splits()) {
            stopped = true;
        }
        threads.shutdownNow();
    }

    /** Gives a source that is being asked a moment to return, before it is asked again or told that the job has ended. */
    void close() {
        stop();
        try {
            threads.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
