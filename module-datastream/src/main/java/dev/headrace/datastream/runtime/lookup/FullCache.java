package dev.headrace.datastream.runtime.lookup;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.datastream.runtime.core.Log;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A whole table, kept current by a thread of its own. Changes are applied in place. A reload fills a second store, and
 * subtasks read the first until that is complete.
 *
 * <p><b>Thread:</b> subtasks only read. The cache's thread opens, uses and closes the table's readers and the stores.
 */
final class FullCache<R> implements SharedCaches.Cache {
    // One failure may be a passing one, but a table that stays unreadable must not be joined stale for ever.
    private static final int FAILED_REFRESHES = 3;

    private final LookupPlan<R> plan;
    private final RowStores<R> stores;
    private final Duration interval;
    private final String operator;
    private final Thread thread;
    private final CountDownLatch ready = new CountDownLatch(1);
    private final CountDownLatch stop = new CountDownLatch(1);
    // Null before the first load, and after a failure.
    private volatile @Nullable RowStore<R> current;
    private volatile @Nullable Throwable failure;

    private @Nullable TableCopy<R> copy;
    // Null while the place in the change log is unknown.
    private @Nullable LookupReader<R> reader;

    private FullCache(LookupPlan<R> plan, RowStores<R> stores, Duration interval, String operator) {
        this.plan = plan;
        this.stores = stores;
        this.interval = interval;
        this.operator = operator;
        thread = new Thread(this::run, "Lookup cache of " + operator);
        thread.setDaemon(true);
    }

    /** Joins the cache that the other subtasks use, or starts it, and waits until the table is loaded. */
    static <R> Matches open(LookupPlan<R> plan, LookupCache.Full settings, OperatorContext<?> context)
            throws Exception {
        RowStores<R> stores = RowStores.of(plan, settings.place(), context);
        Duration interval = settings.refreshInterval().orElse(plan.table().refreshInterval());
        SharedCaches.Lease<FullCache<R>> lease =
                SharedCaches.lease(context.jobInfo().getJobId(), plan, () -> {
                    FullCache<R> cache = new FullCache<>(
                            plan, stores, interval, context.taskInfo().getTaskName());
                    cache.thread.start();
                    return cache;
                });
        FullCache<R> cache = lease.cache;
        try {
            cache.ready.await();
            cache.store();
        } catch (Exception | Error e) {
            lease.close();
            throw e;
        }
        return new Matches() {
            @Override
            public Object[] of(Object key, Object streamKey) throws IOException {
                Object[] rows;
                do {
                    // A store is closed only after its successor is in place.
                    rows = cache.store().get(key);
                } while (rows == null);
                return rows;
            }

            @Override
            public void close() throws IOException {
                lease.close();
            }
        };
    }

    private RowStore<R> store() throws IOException {
        RowStore<R> store = current;
        if (store == null) {
            throw new IOException("The lookup table cannot be read: " + describe(requireNonNull(failure)), failure);
        }
        return store;
    }

    private static String describe(Throwable thrown) {
        boolean explained = thrown.getClass() == IOException.class || thrown instanceof BadInputException;
        return explained && thrown.getMessage() != null ? thrown.getMessage() : thrown.toString();
    }

    private void run() {
        try {
            reload();
            ready.countDown();
            followChanges();
        } catch (Throwable thrown) {
            failure = thrown;
            current = null;
        } finally {
            ready.countDown();
            discard(reader);
            discard(copy == null ? null : copy.store);
        }
    }

    private void followChanges() throws Exception {
        int failures = 0;
        while (!stop.await(TimeUnit.NANOSECONDS.convert(interval), TimeUnit.NANOSECONDS)) {
            try {
                if (reader == null || !reader.readChanges(requireNonNull(copy))) {
                    reload();
                }
                failures = 0;
            } catch (Exception e) {
                if (isStopping() || ++failures == FAILED_REFRESHES) {
                    throw e;
                }
                discard(reader);
                reader = null;
                Log.warn(("Operator \"%s\" could not refresh its lookup table, and goes on with the rows that it has. "
                                + "%d failures in a row fail the job. %s")
                        .formatted(operator, FAILED_REFRESHES, describe(e)));
            }
        }
    }

    private void reload() throws Exception {
        discard(reader);
        reader = null;
        reader = plan.table().open();
        TableCopy<R> fresh = new TableCopy<>(plan, reader.primaryKey(), stores, this::isStopping);
        TableCopy<R> unused = fresh;
        try {
            fresh.load(reader);
            unused = copy;
            copy = fresh;
            current = fresh.store;
        } finally {
            discard(unused == null ? null : unused.store);
        }
    }

    private void discard(@Nullable AutoCloseable resource) {
        try {
            if (resource != null) {
                resource.close();
            }
        } catch (Exception e) {
            Log.warn("Operator \"" + operator + "\" could not close a part of its lookup cache: " + describe(e));
        }
    }

    private boolean isStopping() {
        return stop.getCount() == 0;
    }

    @Override
    public boolean hasFailed() {
        return failure != null;
    }

    /** Waits for the thread, so that memory and disk are free when the job has ended. */
    @Override
    public void close() {
        stop.countDown();
        try {
            // An interrupt closes file channels under a reader, so it is for one that is stuck.
            thread.join(1_000);
            thread.interrupt();
            thread.join(30_000);
        } catch (InterruptedException e) {
            thread.interrupt();
            Thread.currentThread().interrupt();
        }
    }
}
