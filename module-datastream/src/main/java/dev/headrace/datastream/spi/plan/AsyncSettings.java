package dev.headrace.datastream.spi.plan;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.async.AsyncRetryStrategy;
import java.io.Serializable;

/** How an {@code AsyncOperator} runs. There is no time-out unless {@code timeoutNanos} is above 0. */
public record AsyncSettings<OUT>(boolean ordered, int capacity, long timeoutNanos, AsyncRetryStrategy<OUT> retries)
        implements Serializable {
    public AsyncSettings {
        if (capacity < 1) {
            throw new IllegalArgumentException("The capacity for requests must be at least 1, not " + capacity + ".");
        }
        requireNonNull(retries, "retries");
    }
}
