package dev.headrace.datastream.job;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;

/** Delivers results to the first subscriber, and turns away the others. */
final class ResultPublisher<T> implements Flow.Publisher<T> {
    private final CloseableIterator<T> results;
    private final AtomicBoolean taken = new AtomicBoolean();

    ResultPublisher(CloseableIterator<T> results) {
        this.results = results;
    }

    @Override
    public void subscribe(Flow.Subscriber<? super T> subscriber) {
        requireNonNull(subscriber, "subscriber");
        if (taken.compareAndSet(false, true)) {
            new ResultSubscription<>(results, subscriber).start();
            return;
        }
        subscriber.onSubscribe(new Flow.Subscription() {
            @Override
            public void request(long count) {}

            @Override
            public void cancel() {}
        });
        subscriber.onError(new IllegalStateException(
                "These results have a subscriber already. Call collectAsync() on the stream once for each."));
    }
}
