package dev.headrace.network;

/**
 * Bounds by time what is in flight on one channel: it allows as many bytes as the consumer has read in about the last half
 * second. That starts at a few records and doubles with each round trip, so a fast consumer is soon not held back at all,
 * and a slow one never has a long queue in front of a barrier.
 *
 * <p><b>Thread:</b> only the producer waits and sends; segments return on any thread.
 */
final class Pace {
    private static final double HORIZON_NANOS = 500e6;
    private static final int SMALLEST_PORTION = 32;
    // In flight at once, so that the consumer has more to read while the producer wakes up.
    private static final int PORTIONS = 4;

    // Guarded by this.
    private double recentlyRead = 256;
    private long agedNanos = System.nanoTime();
    private long inFlight;
    private boolean waiting;

    synchronized boolean hasRoom() {
        age();
        return inFlight <= recentlyRead;
    }

    /** Waits until half of the allowance is free. All that has been sent must have been announced. */
    synchronized void awaitRoom() throws InterruptedException {
        waiting = true;
        try {
            while (inFlight > recentlyRead / 2) {
                wait();
            }
        } finally {
            waiting = false;
        }
    }

    /** How much of the next segment may be filled. */
    synchronized int portion() {
        return (int) Math.max(SMALLEST_PORTION, recentlyRead / PORTIONS);
    }

    synchronized void sent(int bytes) {
        inFlight += bytes;
    }

    synchronized void returned(int bytes) {
        age();
        recentlyRead += bytes;
        inFlight -= bytes;
        if (waiting && inFlight <= recentlyRead / 2) {
            notifyAll();
        }
    }

    private void age() {
        long now = System.nanoTime();
        recentlyRead *= Math.exp((agedNanos - now) / HORIZON_NANOS);
        agedNanos = now;
    }
}
