package dev.headrace.datastream.connector;

import java.util.concurrent.CompletionStage;

/** Paces one subtask of a source, on that subtask's thread. */
@FunctionalInterface
public interface RateLimiter {
    /** Completes when that many more records may be emitted. It is not asked again before then. */
    CompletionStage<Void> acquire(int records);

    default CompletionStage<Void> acquire() {
        return acquire(1);
    }
}
