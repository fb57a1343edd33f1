package dev.headrace.datastream.spi.operator;

import dev.headrace.datastream.spi.support.Throwables;
import java.util.concurrent.ScheduledFuture;

/** A task's clock, and the way for one of its operators to run something on its thread, between two records. */
public interface Mailbox {
    /** Processing time, in milliseconds since the epoch. */
    long now();

    /** For measuring spans, as {@link System#nanoTime}. */
    default long nanos() {
        return System.nanoTime();
    }

    /** Any thread may call this. Mail that comes after the task has ended is dropped. */
    void execute(Mail mail);

    /** Has the task throw this between two records. Any thread may call it, also one that has run out of heap. */
    default void fail(Throwable thrown) {
        execute(() -> {
            throw Throwables.asException(thrown);
        });
    }

    /** Runs the mail once {@code delayMillis} have passed, unless the returned future is cancelled in time. */
    ScheduledFuture<?> schedule(long delayMillis, Mail mail);

    /** Whether a loop over records should return to its caller. It is cheap enough to ask after every record. */
    boolean hasMail();

    /**
     * How an operator waits: runs one mail of its own or of a later operator, flushing their output first if it has to
     * wait for one. Mail of earlier operators is kept back, since they may be in the middle of a record. Throws if the
     * task is cancelled. Task's thread only.
     */
    void runNextMail() throws Exception;

    /** Work for the task's thread. */
    @FunctionalInterface
    interface Mail {
        void run() throws Exception;
    }
}
