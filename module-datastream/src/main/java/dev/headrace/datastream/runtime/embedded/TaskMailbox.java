package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.runtime.core.Mailbox;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The mailbox of an embedded task, and where its thread waits. */
final class TaskMailbox implements Mailbox {
    private final ScheduledExecutorService timers;
    private final Queue<Mail> queue = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Thread owner;
    private volatile boolean hasMail;
    // A flag of our own, since user code on this thread may use up the permit of an unpark.
    private volatile boolean woken;
    private volatile boolean waiting;
    private volatile boolean closed;

    TaskMailbox(ScheduledExecutorService timers) {
        this.timers = timers;
    }

    @Override
    public long now() {
        return System.currentTimeMillis();
    }

    @Override
    public void execute(Mail mail) {
        if (!closed) {
            queue.add(mail);
            hasMail = true;
            wakeUp();
        }
    }

    @Override
    public Future<?> schedule(long delayMillis, Mail mail) {
        return timers.schedule(() -> execute(mail), delayMillis, TimeUnit.MILLISECONDS);
    }

    @Override
    public boolean hasMail() {
        return hasMail;
    }

    /** Runs the mail that is here. Throws {@link CancellationException} once the mailbox is closed. Task's thread only. */
    void drain() throws Exception {
        if (!hasMail) {
            return;
        }
        hasMail = false;
        // Mail that posts more mail must not starve the input.
        for (int left = queue.size(); left > 0 && !closed; left--) {
            queue.remove().run();
        }
        if (closed) {
            throw new CancellationException();
        }
    }

    /** Waits until {@link #wakeUp} has been called since the last wait. Task's thread only. */
    void await() {
        owner = Thread.currentThread();
        waiting = true;
        while (!woken) {
            LockSupport.park(this);
            // An interrupt that user code left behind would keep this loop spinning; cancelling also wakes it.
            Thread.interrupted();
        }
        waiting = false;
        woken = false;
    }

    boolean isWaiting() {
        return waiting;
    }

    void wakeUp() {
        woken = true;
        if (waiting) {
            LockSupport.unpark(owner);
        }
    }

    /** Takes no more mail, and makes the task stop at its next look. */
    void close() {
        closed = true;
        hasMail = true;
        wakeUp();
    }
}
