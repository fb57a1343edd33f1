package dev.headrace.datastream.connector;

import dev.headrace.datastream.functions.Collector;
import java.io.Serializable;

/** A source of one method, for {@link Source#of}. */
@FunctionalInterface
public interface SimpleSource<T> extends Serializable {
    /**
     * Runs once, on a thread of its own, and may block. The stream ends when it returns, and the job fails if it throws.
     * Collecting waits while the job is behind. When the job stops, the thread is interrupted and collecting throws.
     */
    void run(Collector<T> out) throws Exception;

    /** See {@link Source#isLive}. */
    default boolean isLive() {
        return false;
    }
}
