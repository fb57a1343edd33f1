package dev.headrace.datastream.spi.operator;

import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Wakes an operator, on its task's thread, once processing time has passed the earliest time that it was set for. */
public final class Alarm {
    private final OperatorContext<?> context;
    private final Mailbox mailbox;
    private final Listener listener;
    private long setFor = Long.MAX_VALUE;
    private @Nullable Future<?> pending;

    public Alarm(OperatorContext<?> context, Listener listener) {
        this.context = context;
        mailbox = context.mailbox();
        this.listener = listener;
    }

    public void setFor(long time) {
        if (time < setFor) {
            reset(time);
        }
    }

    private void reset(long time) {
        if (pending != null) {
            pending.cancel(false);
        }
        setFor = time;
        long now = mailbox.now();
        pending = mailbox.schedule(time < now ? 0 : time - now + 1, () -> ring(time));
    }

    private void ring(long time) {
        // Mail may have been on its way when the alarm was set anew.
        if (time == setFor) {
            setFor = Long.MAX_VALUE;
            pending = null;
            try {
                listener.onAlarm(mailbox.now() - 1);
            } catch (Throwable thrown) {
                throw context.failure(thrown);
            }
        }
    }

    /** What an alarm wakes. */
    @FunctionalInterface
    public interface Listener {
        /** Gets the last millisecond that is over, and sets the alarm again if it has more to wait for. */
        void onAlarm(long passed) throws Exception;
    }
}
