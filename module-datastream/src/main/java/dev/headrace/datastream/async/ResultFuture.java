package dev.headrace.datastream.async;

import java.util.Collection;

/** Takes the outcome of one request. Any thread may call it, and only the first call counts. */
public interface ResultFuture<OUT> {
    /** Gives any number of results, which the caller must not change afterwards. */
    void complete(Collection<OUT> results);

    /** Gives results that are worked out on the subtask's thread. */
    void complete(CollectionSupplier<OUT> results);

    /** Fails the job, unless the retry strategy tries again. */
    void completeExceptionally(Throwable failure);
}
