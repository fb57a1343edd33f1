// Requests are repeated on empty results and on failures, up to the limit; results keep their order; two async steps share a chain.
import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.async.AsyncFunction;
import org.apache.flink.streaming.api.functions.async.AsyncRetryStrategy;
import org.apache.flink.streaming.api.functions.async.ResultFuture;
import org.apache.flink.streaming.util.retryable.AsyncRetryStrategies;
import org.apache.flink.streaming.util.retryable.RetryPredicates;

public class ApiAsyncRetry {
    /** Request n succeeds at call n. Before that, even ones find nothing and odd ones fail. */
    public static class Flaky implements AsyncFunction<Long, String> {
        private final Map<Long, Integer> calls = new HashMap<>();

        @Override public void asyncInvoke(Long n, ResultFuture<String> result) {
            int call = calls.merge(n, 1, Integer::sum);
            if (call >= n) result.complete(List.of(n + " after " + call + " calls, " + calls.values().stream().mapToInt(c -> c).sum() + " in all"));
            else if (n % 2 == 0) result.complete(List.of());
            else result.completeExceptionally(new IllegalStateException("busy"));
        }
    }

    public static class Shout implements AsyncFunction<String, String> {
        @Override public void asyncInvoke(String text, ResultFuture<String> result) {
            CompletableFuture.runAsync(() -> result.complete(() -> List.of(text.toUpperCase())));
        }
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        AsyncRetryStrategy<String> fixed = new AsyncRetryStrategies.FixedDelayRetryStrategyBuilder<String>(3, 5L)
                .ifResult(RetryPredicates.EMPTY_RESULT_PREDICATE).ifException(RetryPredicates.HAS_EXCEPTION_PREDICATE).build();
        AsyncRetryStrategy<String> growing = new AsyncRetryStrategies.ExponentialBackoffDelayRetryStrategyBuilder<String>(5, 2L, 20L, 2)
                .ifResult((Predicate<Collection<String>> & Serializable) Collection::isEmpty)
                .ifException(RetryPredicates.createExceptionTypePredicate(IllegalStateException.class)).build();
        for (AsyncRetryStrategy<String> retries : List.of(fixed, growing)) {
            StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
            env.setParallelism(1);
            // Flink stops retrying when the input ends, so the last request needs no retry.
            DataStream<String> found = AsyncDataStream.orderedWaitWithRetry(env.fromData(2L, 3L, 4L, 6L, 8L, 1L), new Flaky(), 30, TimeUnit.SECONDS, 1, retries);
            System.out.println(AsyncDataStream.orderedWait(found, new Shout(), 30, TimeUnit.SECONDS, 2).executeAndCollect(100));
        }
        for (int attempts = 1; attempts <= 6; attempts++) {
            System.out.println(fixed.canRetry(attempts) + " " + fixed.getBackoffTimeMillis(attempts) + " " + growing.canRetry(attempts) + " " + growing.getBackoffTimeMillis(attempts));
        }
    }
}
