package dev.headrace.datastream.runtime.operators.async;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.async.AsyncRetryStrategy;
import dev.headrace.datastream.async.CollectionSupplier;
import dev.headrace.datastream.async.ResultFuture;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.plan.AsyncSettings;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.datastream.spi.support.Nulls;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes each request from its first call to its outcome, through retries and the time-out.
 *
 * <p><b>Thread:</b> the task's. Other threads only add to {@link #answers}, and one mail serves all that wait there.
 */
final class Requests<IN, OUT> {
    private static final long LEAST_GRACE_MILLIS = 2000;

    private final OperatorContext<OUT> context;
    private final Mailbox mailbox;
    private final AsyncFunction<IN, OUT> function;
    private final long timeoutNanos;
    private final AsyncRetryStrategy<OUT> retries;
    private final @Nullable Predicate<Collection<OUT>> retryResult;
    private final @Nullable Predicate<Throwable> retryFailure;
    private final ResultQueue<IN, OUT> results;
    // The requests that may yet time out, linked by age. All have the same time-out, so one timer is enough.
    private @Nullable Request oldest;
    private @Nullable Request newest;
    private boolean timerSet;
    private boolean warned;

    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean mailSent = new AtomicBoolean();
    // The task's thread while it is in the function, and will look at the answers next. No other thread finds itself
    // here.
    private @Nullable Thread calling;

    Requests(
            OperatorContext<OUT> context,
            AsyncFunction<IN, OUT> function,
            AsyncSettings<OUT> settings,
            ResultQueue<IN, OUT> results) {
        this.context = context;
        this.function = function;
        this.results = results;
        mailbox = context.mailbox();
        timeoutNanos = settings.timeoutNanos();
        retries = settings.retries();
        retryResult = retries.getRetryPredicate().resultPredicate().orElse(null);
        retryFailure = retries.getRetryPredicate().exceptionPredicate().orElse(null);
    }

    void start(IN input, long timestamp) throws Exception {
        Request request = new Request(results.reserve(input, timestamp));
        attempt(request);
        if (!request.settled && timeoutNanos > 0) {
            startClock(request);
        }
    }

    private void startClock(Request request) {
        request.startNanos = mailbox.nanos();
        request.timed = true;
        request.older = newest;
        if (newest == null) {
            oldest = request;
        } else {
            newest.newer = request;
        }
        newest = request;
        setTimer(timeoutNanos);
    }

    private void stopClock(Request request) {
        if (request.older == null) {
            oldest = request.newer;
        } else {
            request.older.newer = request.newer;
        }
        if (request.newer == null) {
            newest = request.older;
        } else {
            request.newer.older = request.older;
        }
        request.timed = false;
        request.older = null;
        request.newer = null;
    }

    private void attempt(Request request) throws Exception {
        request.attempts++;
        calling = Thread.currentThread();
        function.asyncInvoke(request.place.input, new Attempt(request));
        calling = null;
        takeAnswers();
    }

    private void takeAnswers() throws Exception {
        for (Answer answer = answers.poll(); answer != null; answer = answers.poll()) {
            if (!answer.request.settled) {
                take(answer.request, answer.outcome);
            }
        }
    }

    private void take(Request request, CollectionSupplier<OUT> outcome) {
        Collection<OUT> values;
        try {
            values = requireNonNull(outcome.get(), "A request was completed with null; give an empty collection.");
        } catch (Exception thrown) {
            Throwable failure = thrown instanceof Refusal refusal ? refusal.reason : thrown;
            if (retryFailure != null && retryFailure.test(failure) && retry(request)) {
                return;
            }
            throw context.failure(failure);
        }
        if (retryResult == null || !retryResult.test(values) || !retry(request)) {
            request.settled = true;
            if (request.timed) {
                stopClock(request);
            }
            results.fill(request.place, values);
        }
    }

    /** Answers whether there will be another attempt. */
    private boolean retry(Request request) {
        if (request.timedOut || !retries.canRetry(request.attempts)) {
            return false;
        }
        var unused = mailbox.schedule(retries.getBackoffTimeMillis(request.attempts), blaming(() -> {
            if (!request.timedOut) {
                attempt(request);
            }
        }));
        return true;
    }

    private void setTimer(long delayNanos) {
        if (!timerSet) {
            timerSet = true;
            var unused = mailbox.schedule(TimeUnit.NANOSECONDS.toMillis(delayNanos) + 1, blaming(this::expire));
        }
    }

    private void expire() throws Exception {
        timerSet = false;
        long now = mailbox.nanos();
        // An answer that only waited for this thread is in time.
        takeAnswers();
        for (Request request = oldest; request != null; request = oldest) {
            long left = timeoutNanos - (now - request.startNanos);
            if (left > 0) {
                setTimer(left);
                return;
            }
            stopClock(request);
            request.timedOut = true;
            function.timeout(request.place.input, new Attempt(request));
            takeAnswers();
            if (!request.settled && !warned) {
                warnUnlessSettled(request);
            }
        }
    }

    /** The time-out may have asked elsewhere, so the request gets as long again. */
    private void warnUnlessSettled(Request request) {
        long millis = Math.max(LEAST_GRACE_MILLIS, TimeUnit.NANOSECONDS.toMillis(timeoutNanos));
        var unused = mailbox.schedule(millis, () -> {
            if (!request.settled && !warned) {
                warned = true;
                Log.warn(
                        ("Operator \"%s\" waits for a request that timed out %d ms ago, because %s.timeout(...) has not completed it. "
                                        + "Have that method call resultFuture.complete(List.of()) to skip the record, or completeExceptionally to fail.")
                                .formatted(
                                        context.taskInfo().getTaskName(),
                                        millis,
                                        function.getClass().getName()));
            }
        });
    }

    private Mailbox.Mail blaming(Mailbox.Mail mail) {
        return () -> {
            try {
                mail.run();
            } catch (Throwable thrown) {
                throw context.failure(thrown);
            }
        };
    }

    private final class Request {
        final ResultQueue.Place<IN, OUT> place;

        @Nullable
        Request older;

        @Nullable
        Request newer;

        long startNanos;
        boolean timed;
        int attempts;
        boolean timedOut;
        boolean settled;

        Request(ResultQueue.Place<IN, OUT> place) {
            this.place = place;
        }
    }

    private final class Answer {
        final Request request;
        final CollectionSupplier<OUT> outcome;

        Answer(Request request, CollectionSupplier<OUT> outcome) {
            this.request = request;
            this.outcome = outcome;
        }
    }

    private final class Attempt implements ResultFuture<OUT> {
        private final Request request;
        private final AtomicBoolean answered = new AtomicBoolean();

        Attempt(Request request) {
            this.request = request;
        }

        // A fault thrown here would vanish in the client's callback, so even a null is left for the task's thread.
        @Override
        public void complete(@Nullable Collection<OUT> values) {
            try {
                Collection<OUT> kept = values == null ? null : new ArrayList<>(values);
                complete(() -> Nulls.asRecord(kept));
            } catch (RuntimeException | Error e) {
                mailbox.fail(e);
            }
        }

        @Override
        public void completeExceptionally(Throwable failure) {
            complete(() -> {
                throw new Refusal(requireNonNull(failure, "A request failed with null as its exception."));
            });
        }

        @Override
        public void complete(CollectionSupplier<OUT> outcome) {
            if (answered.getAndSet(true)) {
                return;
            }
            try {
                answers.add(new Answer(request, outcome));
                if (!Thread.currentThread().equals(calling) && !mailSent.getAndSet(true)) {
                    mailbox.execute(blaming(() -> {
                        mailSent.set(false);
                        takeAnswers();
                    }));
                }
            } catch (OutOfMemoryError e) {
                mailbox.fail(e);
            }
        }
    }

    /** Carries any throwable out of a supplier. */
    private static final class Refusal extends Exception {
        private static final long serialVersionUID = 1L;

        final Throwable reason;

        Refusal(Throwable reason) {
            super(null, reason, false, false);
            this.reason = reason;
        }
    }
}
