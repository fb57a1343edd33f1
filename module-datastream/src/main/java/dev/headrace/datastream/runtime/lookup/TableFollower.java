package dev.headrace.datastream.runtime.lookup;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.datastream.spi.plan.LookupPlan;
import dev.headrace.datastream.spi.support.Log;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Loads a table and keeps the copy current. Changes are applied in place. A reload fills a second store, and subtasks
 * read the first until that is complete.
 *
 * <p><b>Thread:</b> the one that runs it opens, uses and closes the table's readers and the stores. Any other may read
 * its state and stop it.
 */
final class TableFollower<R> implements Runnable {
    // One failure may be a passing one, but a table that stays unreadable must not be joined stale for ever.
    private static final int FAILED_REFRESHES = 3;

    private final LookupPlan<R> plan;
    private final RowStores<R> stores;
    private final Duration interval;
    private final String operator;
    private final CountDownLatch ready = new CountDownLatch(1);
    private final CountDownLatch stop = new CountDownLatch(1);
    private final AtomicLong steps = new AtomicLong();
    private volatile boolean asking;
    // Null before the first load, and after a failure.
    private volatile @Nullable RowStore<R> current;
    private volatile @Nullable Throwable failure;
    private volatile List<String> paddedFields = List.of();

    private @Nullable TableCopy<R> copy;
    // Null while the place in the change log is unknown.
    private @Nullable LookupReader<R> reader;

    TableFollower(LookupPlan<R> plan, RowStores<R> stores, Duration interval, String operator) {
        this.plan = plan;
        this.stores = stores;
        this.interval = interval;
        this.operator = operator;
    }

    /** Waits for the first load, and throws if it failed. */
    void awaitTable() throws IOException, InterruptedException {
        ready.await();
        var unused = store();
    }

    RowStore<R> store() throws IOException {
        RowStore<R> store = current;
        if (store == null) {
            throw new IOException("The lookup table cannot be read: " + describe(requireNonNull(failure)), failure);
        }
        return store;
    }

    List<String> paddedFields() {
        return paddedFields;
    }

    /** Whether the table has been asked for something, and has not yet given all of its answer. */
    boolean isAsking() {
        return asking;
    }

    /** Changes with each question and each row of an answer. */
    long steps() {
        return steps.get();
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** Withdraws the rows for good. It allocates nothing, since the cause may be a full heap. */
    synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
        current = null;
        stop.countDown();
        ready.countDown();
    }

    void stop() {
        stop.countDown();
    }

    private boolean isStopping() {
        return stop.getCount() == 0;
    }

    @Override
    public void run() {
        try {
            reload();
            ready.countDown();
            followChanges();
        } catch (Throwable thrown) {
            fail(thrown);
        } finally {
            RowStore<R> store = copy == null ? null : copy.store;
            copy = null;
            discard(store);
            closeReader();
        }
    }

    private void followChanges() throws Exception {
        int failures = 0;
        while (!stop.await(TimeUnit.NANOSECONDS.convert(interval), TimeUnit.NANOSECONDS)) {
            try {
                LookupReader<R> placed = reader;
                if (placed == null || !ask(() -> placed.readChanges(requireNonNull(copy)))) {
                    reload();
                }
                failures = 0;
            } catch (Exception e) {
                if (isStopping() || ++failures == FAILED_REFRESHES) {
                    throw e;
                }
                closeReader();
                Log.warn(("Operator \"%s\" could not refresh its lookup table, and goes on with the rows that it has. "
                                + "%d failures in a row fail the job. %s")
                        .formatted(operator, FAILED_REFRESHES, describe(e)));
            }
        }
    }

    private void reload() throws Exception {
        closeReader();
        LookupReader<R> opened = ask(plan.table()::open);
        reader = opened;
        TableCopy<R> fresh = new TableCopy<>(plan, opened.primaryKey(), stores, this::step);
        TableCopy<R> unused = fresh;
        try {
            ask(() -> {
                opened.readAll(fresh);
                return fresh;
            });
            fresh.loaded();
            paddedFields = opened.paddedFields();
            unused = copy;
            copy = fresh;
            publish(fresh.store);
        } finally {
            discard(unused == null ? null : unused.store);
        }
    }

    private synchronized void publish(RowStore<R> store) {
        if (failure == null) {
            current = store;
        }
    }

    private <T> T ask(Callable<T> question) throws Exception {
        step();
        asking = true;
        try {
            return question.call();
        } finally {
            asking = false;
        }
    }

    private void step() {
        if (isStopping()) {
            throw new CancellationException("The lookup join has ended.");
        }
        steps.lazySet(steps.getPlain() + 1);
    }

    private void closeReader() {
        LookupReader<R> old = reader;
        reader = null;
        asking = true;
        discard(old);
        asking = false;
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

    private static String describe(Throwable thrown) {
        boolean explained = thrown.getClass() == IOException.class || thrown instanceof BadInputException;
        return explained && thrown.getMessage() != null ? thrown.getMessage() : thrown.toString();
    }
}
