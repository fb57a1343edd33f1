package dev.headrace.datastream.runtime.task;

import dev.headrace.datastream.runtime.chain.ChainContext;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.support.Throwables;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The mail of a task, and where its thread waits. Each mail is addressed to an operator by id; ids rise
 * along a chain.
 */
public final class TaskMailbox implements Mailbox {
    private static final int TASK = ChainContext.TASK;
    /** The address of mail that touches no record, and so still runs once the task has stopped processing. */
    private static final int CONTROL = -2;

    private final ScheduledExecutorService timers;
    private final Flush flush;
    private final Runnable posted;
    private final Queue<Letter> queue = new ConcurrentLinkedQueue<>();
    // Passed over by an operator that waited, and older than all in the queue. Task's thread only.
    private final Deque<Letter> keptBack = new ArrayDeque<>();
    private volatile @Nullable Thread owner;
    private volatile boolean hasMail;
    // A flag of our own, since user code on this thread may use up the permit of an unpark.
    private volatile boolean woken;
    private volatile boolean waiting;
    private volatile boolean closed;
    private volatile @Nullable Throwable failure;
    // Task's thread only.
    private boolean quiet;

    /** {@code posted} runs on the sender's thread after each mail, for a task that waits elsewhere than here. */
    public TaskMailbox(ScheduledExecutorService timers, Flush flush, Runnable posted) {
        this.posted = posted;
        this.timers = timers;
        this.flush = flush;
    }

    public Mailbox of(int address) {
        return address == TASK ? this : new OperatorMailbox(address);
    }

    @Override
    public long now() {
        return System.currentTimeMillis();
    }

    @Override
    public void execute(Mail mail) {
        post(TASK, mail);
    }

    @Override
    public ScheduledFuture<?> schedule(long delayMillis, Mail mail) {
        return new OperatorMailbox(TASK).schedule(delayMillis, mail);
    }

    @Override
    public void runNextMail() throws Exception {
        new OperatorMailbox(TASK).runNextMail();
    }

    /** As {@link #execute}, and in order with it, but the mail also runs after {@link #quiesce}. */
    public void control(Mail mail) {
        post(CONTROL, mail);
    }

    /** From now on, drops all but control mail. Task's thread only. */
    public void quiesce() {
        quiet = true;
    }

    public boolean isQuiet() {
        return quiet;
    }

    private void post(int operator, Mail mail) {
        if (closed) {
            return;
        }
        try {
            queue.add(new Letter(operator, mail));
        } catch (OutOfMemoryError e) {
            // Senders are often callbacks, whose exceptions nobody sees.
            fail(e);
        }
        announce();
    }

    private void announce() {
        hasMail = true;
        wakeUp();
        posted.run();
    }

    /** Allocates nothing. The first failure stays. */
    @Override
    public void fail(Throwable thrown) {
        synchronized (this) {
            if (failure == null) {
                failure = thrown;
            }
        }
        announce();
    }

    /** Task's thread only. */
    public void throwIfFailing() throws Exception {
        Throwable thrown = failure;
        if (thrown != null) {
            throw Throwables.asException(thrown);
        }
    }

    @Override
    public boolean hasMail() {
        return hasMail;
    }

    /** Runs the mail that is here. Throws {@link CancellationException} once the mailbox is closed. Task's thread only. */
    public void drain() throws Exception {
        if (!hasMail) {
            return;
        }
        hasMail = false;
        throwIfFailing();
        // Mail that posts more mail must not starve the input.
        for (int left = keptBack.size() + queue.size(); left > 0 && !closed; left--) {
            Letter letter = take(CONTROL);
            if (letter != null && (!quiet || letter.operator() == CONTROL)) {
                letter.mail().run();
            }
        }
        if (closed) {
            throw new CancellationException();
        }
    }

    /** The oldest mail for this operator or a later one. */
    private @Nullable Letter take(int operator) {
        for (Iterator<Letter> kept = keptBack.iterator(); kept.hasNext(); ) {
            Letter letter = kept.next();
            if (letter.operator() >= operator) {
                kept.remove();
                return letter;
            }
        }
        Letter letter = queue.poll();
        while (letter != null && letter.operator() < operator) {
            keptBack.add(letter);
            letter = queue.poll();
        }
        return letter;
    }

    /** Waits until {@link #wakeUp} has been called since the last wait. Task's thread only. */
    public void await() {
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

    public boolean isWaiting() {
        return waiting;
    }

    public void wakeUp() {
        woken = true;
        if (waiting) {
            LockSupport.unpark(owner);
        }
    }

    /** Takes no more mail, and makes the task stop at its next look. */
    public void close() {
        closed = true;
        hasMail = true;
        wakeUp();
    }

    /** Lets go of the mail that never ran, and so of its operators. Task's thread only, after {@link #close}. */
    public void discard() {
        queue.clear();
        keptBack.clear();
    }

    /** Hands over what the operators after this one, and the exchanges, are batching. */
    public interface Flush {
        void after(int operator) throws Exception;
    }

    private record Letter(int operator, Mail mail) {}

    private final class OperatorMailbox implements Mailbox {
        private final int operator;

        OperatorMailbox(int operator) {
            this.operator = operator;
        }

        @Override
        public long now() {
            return TaskMailbox.this.now();
        }

        @Override
        public void execute(Mail mail) {
            post(operator, mail);
        }

        @Override
        public void fail(Throwable thrown) {
            TaskMailbox.this.fail(thrown);
        }

        @Override
        public ScheduledFuture<?> schedule(long delayMillis, Mail mail) {
            return timers.schedule(() -> execute(mail), delayMillis, TimeUnit.MILLISECONDS);
        }

        @Override
        public boolean hasMail() {
            return hasMail;
        }

        @Override
        public void runNextMail() throws Exception {
            while (!closed) {
                throwIfFailing();
                Letter letter = take(operator);
                if (letter != null) {
                    letter.mail().run();
                    // Waiting here may have used up a wake-up that was meant for a wait further out.
                    woken = true;
                    return;
                }
                flush.after(operator);
                await();
            }
            throw new CancellationException();
        }
    }
}
