package dev.headrace.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Gets a thread out of a driver, which heeds no interrupt and may wait for ever. If the thread is interrupted, or takes
 * no step for too long, its statement is cancelled, which also frees the server. If that does not help, as when the
 * server is silent, the connection is aborted.
 *
 * <p><b>Thread:</b> the one that uses the connection calls it, and a timer that all watches share looks in.
 */
final class Watch {
    private static final long TICK_MILLIS = 100;
    private static final int TICKS_BEFORE_ABORT = 5;
    private static final ScheduledThreadPoolExecutor TIMER = timer();

    private final Connection connection;
    private final AtomicLong steps = new AtomicLong();
    private volatile @Nullable Statement statement;
    // Guarded by this. The ticks go on between calls that follow closely, since waking the timer for each is slow.
    private @Nullable ScheduledFuture<?> ticks;
    private @Nullable Thread watched;
    private long patienceMillis;
    private long stepsSeen;
    private long silenceMillis;
    private int ticksSinceAlarm;

    Watch(Connection connection) {
        this.connection = connection;
    }

    private static ScheduledThreadPoolExecutor timer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, Watch::daemon);
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(1, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        return timer;
    }

    static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "Headrace JDBC");
        thread.setDaemon(true);
        return thread;
    }

    /** Watches the calling thread until {@link #end}. */
    synchronized void begin(Duration patience) {
        watched = Thread.currentThread();
        patienceMillis = patience.toMillis();
        ticksSinceAlarm = 0;
        statement = null;
        step();
        if (ticks == null || ticks.isDone()) {
            ticks = TIMER.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    synchronized void end() {
        watched = null;
    }

    void step() {
        steps.lazySet(steps.getPlain() + 1);
    }

    void step(Statement next) {
        statement = next;
        step();
    }

    /** If so, a cancellation may still be on its way, and the connection must not be used again. */
    synchronized boolean hasIntervened() {
        return ticksSinceAlarm > 0;
    }

    private synchronized void tick() {
        silenceMillis = steps.get() == stepsSeen ? silenceMillis + TICK_MILLIS : 0;
        stepsSeen = steps.get();
        if (watched == null && silenceMillis > 0 && ticks != null) {
            ticks.cancel(false);
            ticks = null;
        }
        if (watched == null || !(hasIntervened() || watched.isInterrupted() || silenceMillis >= patienceMillis)) {
            return;
        }
        Statement running = statement;
        if (ticksSinceAlarm == 0 && running != null) {
            aside(running::cancel);
        } else if (ticksSinceAlarm == TICKS_BEFORE_ABORT) {
            aside(() -> connection.abort(Runnable::run));
        }
        ticksSinceAlarm++;
    }

    private interface Remedy {
        void apply() throws SQLException;
    }

    /** On a thread of its own, since a remedy may call the server, and hang as well. */
    private static void aside(Remedy remedy) {
        daemon(() -> {
                    try {
                        remedy.apply();
                    } catch (SQLException | RuntimeException ignored) {
                        // The watched thread reports what it met, and the driver's own time-out remains.
                    }
                })
                .start();
    }
}
