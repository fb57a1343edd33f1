package dev.headrace.datastream.runtime.embedded;

/**
 * Heap for one purpose, which the jobs of this JVM share. Each takes at most half of what the others have left, so that
 * there is some for the next, and all together stay near the total.
 *
 * <p><b>Thread:</b> any.
 */
final class SharedBudget {
    private final long total;
    private final long least;
    private long taken;

    /** No job is offered less than {@code least}. */
    SharedBudget(long total, long least) {
        this.total = total;
        this.least = least;
    }

    /** What a job would be offered now. */
    synchronized long offer() {
        return Math.max(least, (total - taken) / 2);
    }

    synchronized void take(long bytes) {
        taken += bytes;
    }

    synchronized void giveBack(long bytes) {
        taken -= bytes;
    }
}
