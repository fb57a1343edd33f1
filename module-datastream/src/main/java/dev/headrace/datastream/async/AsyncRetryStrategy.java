package dev.headrace.datastream.async;

import java.io.Serializable;

/** When to repeat a request. {@code attempts} counts the calls made so far, from 1. The time-out covers them all. */
public interface AsyncRetryStrategy<OUT> extends Serializable {
    boolean canRetry(int attempts);

    long getBackoffTimeMillis(int attempts);

    AsyncRetryPredicate<OUT> getRetryPredicate();
}
