package dev.headrace.datastream.connector;

import java.io.Serializable;
import java.util.concurrent.CompletableFuture;

/** Makes the {@link RateLimiter} of each subtask. */
@FunctionalInterface
public interface RateLimiterStrategy extends Serializable {
    RateLimiter createRateLimiter(int parallelism);

    /** A rate for the whole source, shared evenly among its subtasks. */
    static RateLimiterStrategy perSecond(double recordsPerSecond) {
        if (!(recordsPerSecond > 0)) {
            throw new IllegalArgumentException("A rate must be above 0, not " + recordsPerSecond + ".");
        }
        return parallelism -> new SteadyRateLimiter(recordsPerSecond / parallelism);
    }

    static RateLimiterStrategy noOp() {
        return parallelism -> {
            CompletableFuture<Void> granted = CompletableFuture.completedFuture(null);
            return records -> granted;
        };
    }
}
