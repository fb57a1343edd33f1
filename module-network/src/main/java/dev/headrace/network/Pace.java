package dev.headrace.network;

/**
 * Bounds by time what is in flight on one channel: it allows what the consumer reads in half a second, at the rate of the
 * last second. That starts at a few records and grows by half with each round trip, so a fast consumer is soon not held back
 * at all, and a slow one never has a long queue in front of a barrier.
 *
 * <p>It must not grow faster. A consumer looks fast while it fills its own channels, so the growth multiplies with each
 * exchange in front of a slow operator.
 *
 * <p><b>Thread:</b> only the producer waits and sends; segments return on any thread.
 */
final class Pace {
    private static final double HORIZON_NANOS = 1e9;
    private static final double HORIZONS_IN_FLIGHT = 0.5;
    private static final int SMALLEST_PORTION = 32;
    // In flight at once, so that the consumer has more to read while the producer wakes up.
    private static final int PORTIONS = 4;

    // Guarded by this.
    private double allowance = 256;
    private long agedNanos = System.nanoTime();
    private long inFlight;
    private boolean waiting;

    synchronized boolean hasRoom() {
        age();
        return inFlight <= allowance;
    }

    /** Waits until half of the allowance is free. All that has been sent must have been announced. */
    synchronized void awaitRoom() throws InterruptedException {
        waiting = true;
        try {
            while (inFlight > allowance / 2) {
                wait();
            }
        } finally {
            waiting = false;
        }
    }

    /** How much of the next segment may be filled. */
    synchronized int portion() {
        return (int) Math.max(SMALLEST_PORTION, allowance / PORTIONS);
    }

    synchronized void sent(int bytes) {
        inFlight += bytes;
    }

    synchronized void returned(int bytes) {
        age();
        allowance += HORIZONS_IN_FLIGHT * bytes;
        inFlight -= bytes;
        if (waiting && inFlight <= allowance / 2) {
            notifyAll();
        }
    }

    private void age() {
        long now = System.nanoTime();
        allowance *= Math.exp((agedNanos - now) / HORIZON_NANOS);
        agedNanos = now;
    }
}
