package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.runtime.task.TaskMailbox;
import dev.headrace.datastream.spi.operator.Mailbox;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Makes a task that never runs dry flush now and then. While the task waits, the timer does not tick. */
final class FlushTimer {
    private final ScheduledExecutorService timers;
    private final TaskMailbox mailbox;
    private final long timeoutMillis;
    private final Mailbox.Mail flush;
    private volatile boolean armed;

    FlushTimer(ScheduledExecutorService timers, TaskMailbox mailbox, long timeoutMillis, Mailbox.Mail flush) {
        this.timers = timers;
        this.mailbox = mailbox;
        this.timeoutMillis = timeoutMillis;
        this.flush = flush;
    }

    /** Called by the task before it works. */
    void arm() {
        if (!armed && timeoutMillis >= 0) {
            armed = true;
            var unused = timers.schedule(this::expire, Math.max(1, timeoutMillis), TimeUnit.MILLISECONDS);
        }
    }

    // Disarms before it looks, so that a task that is just waking either gets the mail or arms the timer again.
    private void expire() {
        armed = false;
        if (!mailbox.isWaiting()) {
            mailbox.execute(flush);
        }
    }
}
