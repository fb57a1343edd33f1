package dev.headrace.datastream.runtime.stepped;

import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.support.Times;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Processing time that moves only when it is told to, and the mail of all of a job's operators.
 *
 * <p><b>Thread:</b> any may post mail; the one that moves the clock runs it.
 */
public final class SteppedClock {
    // Guarded by this.
    private final NavigableSet<Letter> letters = new TreeSet<>(
            Comparator.<Letter>comparingLong(letter -> letter.due).thenComparingLong(letter -> letter.order));
    private long posted;
    private volatile long now;

    public SteppedClock(long now) {
        this.now = now;
    }

    public long now() {
        return now;
    }

    /** Ids rise along the records' way. */
    public Mailbox mailboxOf(int operator) {
        return new OperatorMailbox(operator);
    }

    /** Jumps to that time, and runs the mail that is due, the earliest first. */
    public void advanceTo(long time) throws Exception {
        now = time;
        runDueMail();
    }

    /** Answers whether there was any. */
    boolean runDueMail() throws Exception {
        boolean any = false;
        for (Letter letter = takeDue(); letter != null; letter = takeDue()) {
            letter.run();
            any = true;
        }
        return any;
    }

    private synchronized @Nullable Letter takeDue() {
        return letters.isEmpty() || letters.first().due > now ? null : letters.pollFirst();
    }

    /** An operator that cannot go on may be waiting for another thread, so here alone time passes by itself. */
    private synchronized Letter awaitLetter(int operator) throws InterruptedException {
        while (true) {
            Letter next = letters.stream()
                    .filter(letter -> letter.operator >= operator && !letter.isCancelled())
                    .findFirst()
                    .orElse(null);
            if (next != null && next.due <= now) {
                letters.remove(next);
                return next;
            }
            long before = posted;
            wait(next == null ? 0 : next.due - now);
            if (next != null && posted == before) {
                now = next.due;
            }
        }
    }

    private synchronized Letter post(int operator, long delayMillis, Mailbox.Mail mail) {
        Letter letter = new Letter(operator, Times.plus(now, delayMillis), posted++, mail);
        letters.add(letter);
        notifyAll();
        return letter;
    }

    private final class Letter extends CompletableFuture<Void> implements ScheduledFuture<Void> {
        final int operator;
        final long due;
        final long order;
        private final Mailbox.Mail mail;

        Letter(int operator, long due, long order, Mailbox.Mail mail) {
            this.operator = operator;
            this.due = due;
            this.order = order;
            this.mail = mail;
        }

        void run() throws Exception {
            if (complete(null)) {
                mail.run();
            }
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(due - now, TimeUnit.MILLISECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.compare(getDelay(TimeUnit.MILLISECONDS), other.getDelay(TimeUnit.MILLISECONDS));
        }
    }

    private final class OperatorMailbox implements Mailbox {
        private final int operator;

        OperatorMailbox(int operator) {
            this.operator = operator;
        }

        @Override
        public long now() {
            return now;
        }

        @Override
        public long nanos() {
            return TimeUnit.MILLISECONDS.toNanos(now);
        }

        @Override
        public void execute(Mail mail) {
            var unused = post(operator, 0, mail);
        }

        @Override
        public ScheduledFuture<?> schedule(long delayMillis, Mail mail) {
            return post(operator, delayMillis, mail);
        }

        @Override
        public boolean hasMail() {
            return false;
        }

        @Override
        public void runNextMail() throws Exception {
            awaitLetter(operator).run();
        }
    }
}
