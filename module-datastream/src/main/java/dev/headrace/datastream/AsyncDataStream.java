package dev.headrace.datastream;

import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.async.AsyncRetryStrategies;
import dev.headrace.datastream.async.AsyncRetryStrategy;
import dev.headrace.datastream.spi.plan.AsyncSettings;
import dev.headrace.datastream.spi.plan.OperatorPlan;
import dev.headrace.types.TypeExtractor;
import dev.headrace.types.TypeInformation;
import java.util.concurrent.TimeUnit;

/**
 * Applies an {@link AsyncFunction} with many requests in flight.
 *
 * <p>Ordered results come in the order of their records; unordered ones as they are ready, but never across a
 * watermark. Each carries its record's timestamp. A subtask takes no more input while {@code capacity} records, 100
 * unless stated, have not had their results passed on. A time-out of 0 means none.
 */
public final class AsyncDataStream {
    private static final int DEFAULT_CAPACITY = 100;

    private AsyncDataStream() {}

    public static <IN, OUT> SingleOutputStreamOperator<OUT> orderedWait(
            DataStream<IN> input, AsyncFunction<IN, OUT> function, long timeout, TimeUnit unit) {
        return orderedWait(input, function, timeout, unit, DEFAULT_CAPACITY);
    }

    public static <IN, OUT> SingleOutputStreamOperator<OUT> orderedWait(
            DataStream<IN> input, AsyncFunction<IN, OUT> function, long timeout, TimeUnit unit, int capacity) {
        return orderedWaitWithRetry(input, function, timeout, unit, capacity, noRetries());
    }

    public static <IN, OUT> SingleOutputStreamOperator<OUT> unorderedWait(
            DataStream<IN> input, AsyncFunction<IN, OUT> function, long timeout, TimeUnit unit) {
        return unorderedWait(input, function, timeout, unit, DEFAULT_CAPACITY);
    }

    public static <IN, OUT> SingleOutputStreamOperator<OUT> unorderedWait(
            DataStream<IN> input, AsyncFunction<IN, OUT> function, long timeout, TimeUnit unit, int capacity) {
        return unorderedWaitWithRetry(input, function, timeout, unit, capacity, noRetries());
    }

    public static <IN, OUT> SingleOutputStreamOperator<OUT> orderedWaitWithRetry(
            DataStream<IN> input,
            AsyncFunction<IN, OUT> function,
            long timeout,
            TimeUnit unit,
            AsyncRetryStrategy<OUT> retries) {
        return orderedWaitWithRetry(input, function, timeout, unit, DEFAULT_CAPACITY, retries);
    }

    public static <IN, OUT> SingleOutputStreamOperator<OUT> orderedWaitWithRetry(
            DataStream<IN> input,
            AsyncFunction<IN, OUT> function,
            long timeout,
            TimeUnit unit,
            int capacity,
            AsyncRetryStrategy<OUT> retries) {
        return apply(input, function, new AsyncSettings<>(true, capacity, unit.toNanos(timeout), retries));
    }

    public static <IN, OUT> SingleOutputStreamOperator<OUT> unorderedWaitWithRetry(
            DataStream<IN> input,
            AsyncFunction<IN, OUT> function,
            long timeout,
            TimeUnit unit,
            AsyncRetryStrategy<OUT> retries) {
        return unorderedWaitWithRetry(input, function, timeout, unit, DEFAULT_CAPACITY, retries);
    }

    public static <IN, OUT> SingleOutputStreamOperator<OUT> unorderedWaitWithRetry(
            DataStream<IN> input,
            AsyncFunction<IN, OUT> function,
            long timeout,
            TimeUnit unit,
            int capacity,
            AsyncRetryStrategy<OUT> retries) {
        return apply(input, function, new AsyncSettings<>(false, capacity, unit.toNanos(timeout), retries));
    }

    @SuppressWarnings("unchecked")
    private static <OUT> AsyncRetryStrategy<OUT> noRetries() {
        return AsyncRetryStrategies.NO_RETRY_STRATEGY;
    }

    private static <IN, OUT> SingleOutputStreamOperator<OUT> apply(
            DataStream<IN> input, AsyncFunction<IN, OUT> function, AsyncSettings<OUT> settings) {
        TypeInformation<OUT> type = TypeExtractor.getOutputType(function, AsyncFunction.class, 1, input.getType());
        return input.transform("Async", type, new OperatorPlan.Async<>(function, settings, input.getType()));
    }
}
