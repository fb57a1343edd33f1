package dev.headrace.datastream.connector;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;

/** Grants permits at even intervals. After a pause it catches up, by one second's worth at most. */
final class SteadyRateLimiter implements RateLimiter {
    private static final double LONGEST_CATCH_UP = 1e9;
    // At high rates, records come in small bursts instead of costing a wake-up each.
    private static final long SHORTEST_WAIT = 1_000_000;

    private final CompletableFuture<Void> granted = CompletableFuture.completedFuture(null);
    private final double nanosPerRecord;
    private long clockNanos;
    private boolean started;
    // How far the last reading of the clock is past the time of the next permit.
    private double creditNanos;

    SteadyRateLimiter(double recordsPerSecond) {
        nanosPerRecord = 1e9 / recordsPerSecond;
    }

    @Override
    public CompletionStage<Void> acquire(int records) {
        if (creditNanos <= 0) {
            long now = System.nanoTime();
            creditNanos = started ? Math.min(LONGEST_CATCH_UP, creditNanos + (now - clockNanos)) : 0;
            clockNanos = now;
            started = true;
        }
        long wait = (long) -creditNanos;
        creditNanos -= records * nanosPerRecord;
        return wait <= 0
                ? granted
                : new CompletableFuture<Void>()
                        .completeOnTimeout(null, Math.max(SHORTEST_WAIT, wait), TimeUnit.NANOSECONDS);
    }
}
