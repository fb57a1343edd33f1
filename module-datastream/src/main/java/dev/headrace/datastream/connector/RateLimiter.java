package dev.headrace.datastream.connector;

import java.util.concurrent.CompletionStage;

/** Paces one subtask of a source, on that subtask's thread. */
@FunctionalInterface
public interface RateLimiter {
    /** Completes when that many more records may be emitted. Until then it is asked again only for another split, after rescaling. */
    CompletionStage<Void> acquire(int records);

    default CompletionStage<Void> acquire() {
        return acquire(1);
    }
}
