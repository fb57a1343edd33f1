package dev.headrace.datastream.job;

import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.Flow;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The results of a running job. If the job fails, {@link #hasNext} throws its {@link JobExecutionException}. */
public interface CloseableIterator<T> extends Iterator<T>, AutoCloseable {
    /** The remaining results. Closing the stream closes this iterator; a stream that is merely left does not. */
    default Stream<T> stream() {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED), false)
                .onClose(this::close);
    }

    /**
     * The remaining results, for one subscriber, which is called on a thread of the subscription's own. Its demand
     * paces the job, and cancelling the subscription closes this iterator.
     */
    default Flow.Publisher<T> publisher() {
        return new ResultPublisher<>(this);
    }

    /** Cancels the job, if it is still running, and waits until it has stopped. */
    @Override
    void close();
}
