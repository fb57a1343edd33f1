package dev.headrace.datastream.runtime.core;

import java.util.concurrent.Future;

/** A task's clock, and the way to run something on its thread, between two records. */
public interface Mailbox {
    /** Processing time, in milliseconds since the epoch. */
    long now();

    /** Any thread may call this. Mail that comes after the task has ended is dropped. */
    void execute(Mail mail);

    /** Runs the mail once {@code delayMillis} have passed, unless the returned future is cancelled in time. */
    Future<?> schedule(long delayMillis, Mail mail);

    /** Whether a loop over records should return to its caller. It is cheap enough to ask after every record. */
    boolean hasMail();

    /** Work for the task's thread. */
    @FunctionalInterface
    interface Mail {
        void run() throws Exception;
    }
}
