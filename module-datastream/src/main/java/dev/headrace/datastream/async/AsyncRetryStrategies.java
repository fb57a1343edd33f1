package dev.headrace.datastream.async;

import java.util.Collection;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Ready-made retry strategies. Their predicates must be serializable, as functions are. */
public final class AsyncRetryStrategies {
    // Raw, since one constant must fit every type of result.
    @SuppressWarnings("rawtypes")
    public static final AsyncRetryStrategy NO_RETRY_STRATEGY = new Backoff<>(0, 0, 0, 1, null, null);

    private AsyncRetryStrategies() {}

    /** Repeats a request up to {@code maxAttempts} times after the first, with the same pause each time. */
    public static final class FixedDelayRetryStrategyBuilder<OUT> {
        private final ExponentialBackoffDelayRetryStrategyBuilder<OUT> level;

        public FixedDelayRetryStrategyBuilder(int maxAttempts, long backoffMillis) {
            level = new ExponentialBackoffDelayRetryStrategyBuilder<>(maxAttempts, backoffMillis, backoffMillis, 1);
        }

        public FixedDelayRetryStrategyBuilder<OUT> ifResult(Predicate<Collection<OUT>> condition) {
            level.ifResult(condition);
            return this;
        }

        public FixedDelayRetryStrategyBuilder<OUT> ifException(Predicate<Throwable> condition) {
            level.ifException(condition);
            return this;
        }

        public AsyncRetryStrategy<OUT> build() {
            return level.build();
        }
    }

    /** Repeats a request up to {@code maxAttempts} times after the first, with ever longer pauses. */
    public static final class ExponentialBackoffDelayRetryStrategyBuilder<OUT> {
        private final int retries;
        private final long firstMillis;
        private final long longestMillis;
        private final double multiplier;
        private @Nullable Predicate<Collection<OUT>> ifResult;
        private @Nullable Predicate<Throwable> ifException;

        public ExponentialBackoffDelayRetryStrategyBuilder(
                int maxAttempts, long initialDelayMillis, long maxDelayMillis, double multiplier) {
            if (maxAttempts < 1 || initialDelayMillis < 0 || maxDelayMillis < 0 || !(multiplier > 0)) {
                throw new IllegalArgumentException(
                        "Retries need at least 1 attempt, delays of 0 or more, and a multiplier above 0.");
            }
            retries = maxAttempts;
            firstMillis = initialDelayMillis;
            longestMillis = maxDelayMillis;
            this.multiplier = multiplier;
        }

        public ExponentialBackoffDelayRetryStrategyBuilder<OUT> ifResult(Predicate<Collection<OUT>> condition) {
            ifResult = condition;
            return this;
        }

        public ExponentialBackoffDelayRetryStrategyBuilder<OUT> ifException(Predicate<Throwable> condition) {
            ifException = condition;
            return this;
        }

        public AsyncRetryStrategy<OUT> build() {
            return new Backoff<>(retries, firstMillis, longestMillis, multiplier, ifResult, ifException);
        }
    }

    private record Backoff<OUT>(
            int retries,
            long firstMillis,
            long longestMillis,
            double multiplier,
            @Nullable Predicate<Collection<OUT>> ifResult,
            @Nullable Predicate<Throwable> ifException)
            implements AsyncRetryStrategy<OUT>, AsyncRetryPredicate<OUT> {
        @Override
        public boolean canRetry(int attempts) {
            return attempts <= retries;
        }

        @Override
        public long getBackoffTimeMillis(int attempts) {
            return Math.min(longestMillis, (long) (firstMillis * Math.pow(multiplier, attempts - 1)));
        }

        @Override
        public AsyncRetryPredicate<OUT> getRetryPredicate() {
            return this;
        }

        @Override
        public Optional<Predicate<Collection<OUT>>> resultPredicate() {
            return Optional.ofNullable(ifResult);
        }

        @Override
        public Optional<Predicate<Throwable>> exceptionPredicate() {
            return Optional.ofNullable(ifException);
        }
    }
}
