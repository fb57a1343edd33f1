package dev.headrace.datastream.runtime.lookup;

import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.plan.LookupPlan;
import dev.headrace.datastream.spi.support.Log;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A whole table that subtasks share. One thread follows the table, and a second watches that one: if it dies or hangs,
 * the subtasks fail, whether or not they have records.
 *
 * <p><b>Thread:</b> any.
 */
final class FullCache<R> implements SharedCaches.Cache {
    private static final long LONGEST_TICK_MILLIS = 1_000;
    private static final long LEAST_MILLIS_BEFORE_WARNING = 3_000;

    private final TableFollower<R> follower;
    private final String operator;
    private final long timeoutMillis;
    private final long warningMillis;
    private final Thread following;
    private final Thread watching;
    private final List<Subtask> subtasks = new CopyOnWriteArrayList<>();
    private volatile boolean closed;

    private FullCache(LookupPlan<R> plan, LookupCache.Full settings, RowStores<R> stores, String operator) {
        Duration interval = settings.refreshInterval().orElse(plan.table().refreshInterval());
        this.operator = operator;
        follower = new TableFollower<>(plan, stores, interval, operator);
        timeoutMillis = TimeUnit.MILLISECONDS.convert(settings.timeout());
        warningMillis = Math.min(
                timeoutMillis / 2, Math.max(LEAST_MILLIS_BEFORE_WARNING, TimeUnit.MILLISECONDS.convert(interval)));
        following = new Thread(follower, "Lookup cache of " + operator);
        watching = new Thread(this::watch, "Watch on the lookup cache of " + operator);
        following.setDaemon(true);
        watching.setDaemon(true);
    }

    /** Joins the cache that the other subtasks use, or starts it, and waits until the table is loaded. */
    static <R> Matches open(LookupPlan<R> plan, LookupCache.Full settings, OperatorContext<?> context)
            throws Exception {
        RowStores<R> stores = RowStores.of(plan, settings.place(), context);
        SharedCaches.Lease<FullCache<R>> lease =
                SharedCaches.lease(context.jobInfo().getJobId(), plan, () -> {
                    FullCache<R> cache = new FullCache<>(
                            plan, settings, stores, context.taskInfo().getTaskName());
                    cache.following.start();
                    cache.watching.start();
                    return cache;
                });
        Subtask subtask = new Subtask(lease, context);
        try {
            lease.cache.subtasks.add(subtask);
            lease.cache.follower.awaitTable();
        } catch (Exception | Error e) {
            subtask.close();
            throw e;
        }
        return subtask;
    }

    private void watch() {
        try {
            awaitEndOrSilence();
        } catch (Throwable thrown) {
            follower.fail(thrown);
            following.interrupt();
        }
        while (!closed) {
            try {
                subtasks.forEach(Subtask::tellOfFailure);
                return;
            } catch (OutOfMemoryError stillFull) {
                // The withdrawn rows make room as soon as the other thread has let go of them.
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            }
        }
    }

    /** Counts ticks and not time, so that a pause of the whole JVM is not blamed on the table. */
    private void awaitEndOrSilence() throws IOException, InterruptedException {
        long tick = Math.max(1, Math.min(LONGEST_TICK_MILLIS, timeoutMillis / 10));
        long silence = 0;
        while (following.isAlive() && !follower.hasFailed()) {
            long steps = follower.steps();
            following.join(tick);
            silence = follower.isAsking() && follower.steps() == steps ? silence + tick : 0;
            if (silence >= timeoutMillis) {
                throw new IOException(
                        "The table has given no row for %d ms. If it needs that long, raise the cache's withTimeout(...)."
                                .formatted(timeoutMillis));
            } else if (silence >= warningMillis && silence - tick < warningMillis) {
                Log.warn("Operator \"%s\" has had no answer from its lookup table for %d ms. After %d ms the job fails."
                        .formatted(operator, silence, timeoutMillis));
            }
        }
    }

    @Override
    public boolean hasFailed() {
        return follower.hasFailed();
    }

    /** Waits for the threads, so that memory and disk are free when the job has ended. */
    @Override
    public void close() {
        closed = true;
        follower.stop();
        try {
            // An interrupt closes file channels under a reader, so it is for one that is stuck.
            following.join(1_000);
            following.interrupt();
            // One that ignores this too must not make the subtask miss the time-out for cancelling.
            following.join(5_000);
            watching.interrupt();
            watching.join();
        } catch (InterruptedException e) {
            following.interrupt();
            watching.interrupt();
            Thread.currentThread().interrupt();
        }
    }

    private static final class Subtask implements Matches {
        private final SharedCaches.Lease<? extends FullCache<?>> lease;
        private final TableFollower<?> follower;
        private final OperatorContext<?> context;
        private final Mailbox mailbox;

        Subtask(SharedCaches.Lease<? extends FullCache<?>> lease, OperatorContext<?> context) {
            this.lease = lease;
            this.context = context;
            follower = cache().follower;
            mailbox = context.mailbox();
        }

        private FullCache<?> cache() {
            return lease.cache;
        }

        @Override
        public Object[] of(Object key, Object streamKey) throws IOException {
            Object[] rows;
            do {
                // A store is closed only after it has been replaced or withdrawn.
                rows = follower.store().get(key);
            } while (rows == null);
            return rows;
        }

        @Override
        public List<String> paddedFields() {
            return follower.paddedFields();
        }

        void tellOfFailure() {
            mailbox.execute(() -> {
                try {
                    var unused = follower.store();
                } catch (IOException e) {
                    throw context.failure(e);
                }
            });
        }

        @Override
        public void close() throws IOException {
            cache().subtasks.remove(this);
            lease.close();
        }
    }
}
