package dev.headrace.network;

/**
 * How long one thread has waited in all, the wait that it is in included.
 *
 * <p><b>Thread:</b> one begins and ends its waits; any may read.
 */
public final class WaitTime {
    private long earlierNanos;
    private long began;
    private boolean waiting;

    public WaitTime() {}

    public synchronized void begin() {
        waiting = true;
        began = System.nanoTime();
    }

    /** Does nothing outside a wait. */
    public synchronized void end() {
        earlierNanos = nanos();
        waiting = false;
    }

    public synchronized long nanos() {
        return waiting ? earlierNanos + System.nanoTime() - began : earlierNanos;
    }
}
