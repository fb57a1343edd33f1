package dev.headrace.datastream.job;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Reads results on a thread of its own, which makes all the calls to the subscriber and then closes the results. */
final class ResultSubscription<T> implements Flow.Subscription {
    private final CloseableIterator<T> results;
    private final Flow.Subscriber<? super T> subscriber;
    private final Thread thread = new Thread(this::run, "headrace publisher");

    // Guarded by this.
    private long demand;
    private boolean stopped;
    private @Nullable IllegalArgumentException badRequest;
    // Only then may the thread be interrupted: never in the subscriber's code.
    private boolean waiting;

    ResultSubscription(CloseableIterator<T> results, Flow.Subscriber<? super T> subscriber) {
        this.results = results;
        this.subscriber = subscriber;
    }

    void start() {
        thread.setDaemon(false);
        thread.start();
    }

    private void run() {
        try (results) {
            subscriber.onSubscribe(this);
            boolean more = true;
            while (more) {
                more = deliverOne();
            }
        }
    }

    private boolean deliverOne() {
        T result = null;
        Throwable failure = null;
        try {
            if (beginWaiting() && results.hasNext()) {
                result = requireNonNull(results.next(), "A result is null, which a Flow.Publisher cannot deliver.");
                awaitDemand();
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            failure = e;
        }
        synchronized (this) {
            waiting = false;
            Thread.interrupted();
            if (stopped) {
                if (badRequest == null) {
                    return false;
                }
                failure = badRequest;
            }
        }
        if (failure != null) {
            subscriber.onError(failure);
        } else if (result == null) {
            subscriber.onComplete();
        } else {
            subscriber.onNext(result);
            return true;
        }
        return false;
    }

    private synchronized boolean beginWaiting() {
        waiting = !stopped;
        return waiting;
    }

    private synchronized void awaitDemand() throws InterruptedException {
        while (demand == 0) {
            wait();
        }
        demand--;
    }

    @Override
    public synchronized void request(long count) {
        if (count > 0) {
            demand += Math.min(count, Long.MAX_VALUE - demand);
            notifyAll();
        } else if (!stopped) {
            badRequest =
                    new IllegalArgumentException("A subscriber must request at least 1 result, not " + count + ".");
            cancel();
        }
    }

    @Override
    public synchronized void cancel() {
        stopped = true;
        if (waiting) {
            thread.interrupt();
        }
    }
}
