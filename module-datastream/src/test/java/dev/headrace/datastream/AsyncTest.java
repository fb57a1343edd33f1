package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.async.AsyncRetryStrategies;
import dev.headrace.datastream.async.AsyncRetryStrategy;
import dev.headrace.datastream.async.ResultFuture;
import dev.headrace.datastream.async.RetryPredicates;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.FlatMapFunction;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.types.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class AsyncTest {
    private static StreamExecutionEnvironment single() {
        return StreamExecutionEnvironment.createLocalEnvironment(1);
    }

    /** Records and watermarks as the sink saw them: "value@timestamp" and "w" + time. */
    private static List<String> trace(DataStream<Long> stream) throws Exception {
        SharedHandle<List<String>> seen = SharedHandle.of(new ArrayList<>());
        stream.sinkTo(init -> new SinkWriter<>() {
            @Override
            public void write(Long value, Context context) {
                seen.get().add(value + "@" + context.timestamp());
            }

            @Override
            public void writeWatermark(Watermark watermark) {
                seen.get().add("w" + watermark.getTimestamp());
            }

            @Override
            public void flush(boolean endOfInput) {}

            @Override
            public void close() {}
        });
        stream.getExecutionEnvironment().execute();
        return seen.get();
    }

    private static DataStream<Long> timed(int count, int watermarkEvery) {
        return single().fromSequence(0, count - 1)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Long>forGenerator(context ->
                                new WatermarkGenerator<>() {
                                    @Override
                                    public void onEvent(Long event, long timestamp, WatermarkOutput output) {
                                        if (event % watermarkEvery == 0) {
                                            output.emitWatermark(new Watermark(timestamp));
                                        }
                                    }

                                    @Override
                                    public void onPeriodicEmit(WatermarkOutput output) {}
                                })
                        .withTimestampAssigner((n, previous) -> n * 10));
    }

    private static List<String> sortedBetweenWatermarks(List<String> trace) {
        List<String> sorted = new ArrayList<>(trace);
        int start = 0;
        for (int i = 0; i < sorted.size(); i++) {
            if (sorted.get(i).startsWith("w")) {
                sorted.subList(start, i).sort(null);
                start = i + 1;
            }
        }
        return sorted;
    }

    @Property(tries = 40, seed = "41")
    void twoChainedStepsGiveWhatFlatMapsWould(
            @ForAll boolean ordered,
            @ForAll @IntRange(min = 1, max = 60) int count,
            @ForAll @IntRange(min = 1, max = 9) int watermarkEvery,
            @ForAll @IntRange(min = 1, max = 8) int capacity,
            @ForAll long seed)
            throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
        try {
            SharedHandle<ScheduledExecutorService> client = SharedHandle.of(pool);
            AsyncFunction<Long, Long> lookUp = (n, result) -> {
                int micros = new SplittableRandom(seed + n).nextInt(600);
                Runnable answer = () -> result.complete(Collections.nCopies((int) (n % 3), n + 1));
                if (micros < 200) {
                    answer.run();
                } else {
                    var unused = client.get().schedule(answer, micros, TimeUnit.MICROSECONDS);
                }
            };
            FlatMapFunction<Long, Long> model =
                    (n, out) -> Collections.nCopies((int) (n % 3), n + 1).forEach(out::collect);
            DataStream<Long> actual = timed(count, watermarkEvery);
            DataStream<Long> expected = timed(count, watermarkEvery);
            for (int room : new int[] {capacity, 9 - capacity}) {
                actual = (ordered
                                ? AsyncDataStream.orderedWait(actual, lookUp, 1, TimeUnit.MINUTES, room)
                                : AsyncDataStream.unorderedWait(actual, lookUp, 1, TimeUnit.MINUTES, room))
                        .returns(Types.LONG);
                expected = expected.flatMap(model, Types.LONG);
            }
            UnaryOperator<List<String>> view = ordered ? UnaryOperator.identity() : AsyncTest::sortedBetweenWatermarks;
            assertThat(view.apply(trace(actual))).isEqualTo(view.apply(trace(expected)));
        } finally {
            pool.shutdownNow();
        }
    }

    /** Leaves the answering to the test. */
    private record Manual(SharedHandle<BlockingQueue<ResultFuture<Long>>> requests)
            implements AsyncFunction<Long, Long> {
        Manual() {
            this(SharedHandle.of(new LinkedBlockingQueue<>()));
        }

        @Override
        public void asyncInvoke(Long input, ResultFuture<Long> result) {
            requests.get().add(result);
        }
    }

    @Test
    void takesNoMoreThanItsCapacityAndDeliversWhileFull() throws Exception {
        Manual function = new Manual();
        BlockingQueue<ResultFuture<Long>> requests = function.requests().get();
        try (CloseableIterator<Long> results = AsyncDataStream.unorderedWait(
                        single().setBufferTimeout(-1).fromSequence(0, 1000), function, 0, TimeUnit.SECONDS, 2)
                .executeAndCollect()) {
            requests.take();
            ResultFuture<Long> second = requests.take();
            assertThat(requests.poll(50, TimeUnit.MILLISECONDS)).isNull();
            second.complete(List.of(7L));
            second.complete(List.of(8L));
            assertThat(results.next()).isEqualTo(7L);
            requests.take().complete(List.of(9L));
            assertThat(results.next()).isEqualTo(9L);
        }
    }

    @Test
    void runsLaterOperatorsTimersButNotEarlierOnesWhileItWaits() throws Exception {
        Manual function = new Manual();
        SharedHandle<Semaphore> downstream = SharedHandle.of(new Semaphore(0));
        SharedHandle<Semaphore> upstream = SharedHandle.of(new Semaphore(0));
        StreamExecutionEnvironment env = single();
        env.getConfig().setAutoWatermarkInterval(1);
        DataStream<Long> input = env.fromSequence(0, 1).assignTimestampsAndWatermarks(ticking(upstream));
        AsyncDataStream.orderedWait(
                        input.flatMap(
                                (Long n, Collector<Long> out) -> List.of(n, n).forEach(out::collect), Types.LONG),
                        function,
                        0,
                        TimeUnit.SECONDS,
                        1)
                .assignTimestampsAndWatermarks(ticking(downstream));
        try (JobClient job = env.executeAsync()) {
            ResultFuture<Long> first = function.requests().get().take();
            upstream.get().drainPermits();
            downstream.get().drainPermits();
            downstream.get().acquire(20);
            assertThat(upstream.get().availablePermits()).isZero();
            first.complete(List.of());
            upstream.get().acquire();
            assertThat(job.getJobStatus().get()).isEqualTo(JobStatus.RUNNING);
        }
    }

    private static WatermarkStrategy<Long> ticking(SharedHandle<Semaphore> ticks) {
        return context -> new WatermarkGenerator<>() {
            @Override
            public void onEvent(Long event, long timestamp, WatermarkOutput output) {}

            @Override
            public void onPeriodicEmit(WatermarkOutput output) {
                ticks.get().release();
            }
        };
    }

    @Test
    void aRequestWithNoAnswerFailsTheJobByDefault() {
        DataStream<Long> results = AsyncDataStream.orderedWait(
                        single().fromSequence(0, 5), new Manual(), 10, TimeUnit.MILLISECONDS)
                .name("stock");
        assertThatThrownBy(() -> results.executeAndCollect(10))
                .hasMessageContainingAll("\"stock\"", "override timeout")
                .hasCauseInstanceOf(TimeoutException.class);
    }

    @Test
    void aFailedOrNullAnswerFailsTheJob() {
        Error refusal = new Error("refused");
        AsyncFunction<Long, Long> failing = (n, result) -> result.completeExceptionally(new Error("refused"));
        AsyncFunction<Long, Long> empty = (n, result) -> result.complete((List<Long>) null);
        assertThatThrownBy(() -> trace(AsyncDataStream.unorderedWait(timed(3, 1), failing, 0, TimeUnit.SECONDS)
                        .returns(Types.LONG)))
                .hasCause(refusal);
        assertThatThrownBy(() -> trace(AsyncDataStream.unorderedWait(timed(3, 1), empty, 0, TimeUnit.SECONDS)
                        .returns(Types.LONG)))
                .hasMessageContaining("completed with null");
    }

    private static final class Slow implements AsyncFunction<Long, String> {
        private static final long serialVersionUID = 1L;
        private final HashMap<Long, Integer> calls = new HashMap<>();

        @Override
        public void asyncInvoke(Long needed, ResultFuture<String> result) {
            if (calls.merge(needed, 1, Integer::sum) < needed) {
                result.completeExceptionally(new IOException("busy"));
            } else {
                result.complete(List.of("found " + needed));
            }
        }

        @Override
        public void timeout(Long needed, ResultFuture<String> result) {
            result.complete(List.of("gave up " + needed));
        }
    }

    private static List<String> retrying(int retries, long timeoutMillis, Long... needed) throws Exception {
        AsyncRetryStrategy<String> strategy = new AsyncRetryStrategies.FixedDelayRetryStrategyBuilder<String>(
                        retries, 2)
                .ifException(RetryPredicates.HAS_EXCEPTION_PREDICATE)
                .build();
        return AsyncDataStream.orderedWaitWithRetry(
                        single().fromData(needed), new Slow(), timeoutMillis, TimeUnit.MILLISECONDS, strategy)
                .executeAndCollect(10);
    }

    @Test
    void retriesGoOnAfterTheInputHasEnded() throws Exception {
        assertThat(retrying(4, 0, 5L, 1L, 3L)).containsExactly("found 5", "found 1", "found 3");
        assertThatThrownBy(() -> retrying(4, 0, 6L)).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void theTimeOutCoversAllAttempts() throws Exception {
        assertThat(retrying(1_000_000, 40, 999_999L, 1L)).containsExactly("gave up 999999", "found 1");
    }

    @Test
    void aRequestKeepsItsRecordUnderObjectReuse() throws Exception {
        StreamExecutionEnvironment env = single();
        env.getConfig().enableObjectReuse();
        long[] reused = new long[1];
        DataStream<long[]> records = env.fromSequence(1, 3).map(n -> {
            reused[0] = n;
            return reused;
        });
        List<Runnable> held = new ArrayList<>();
        AsyncFunction<long[], Long> afterTheLast = (record, result) -> {
            held.add(() -> result.complete(List.of(record[0])));
            if (held.size() == 3) {
                held.forEach(Runnable::run);
            }
        };
        assertThat(AsyncDataStream.orderedWait(records, afterTheLast, 0, TimeUnit.SECONDS)
                        .returns(Types.LONG)
                        .executeAndCollect(9))
                .containsExactly(1L, 2L, 3L);
    }
}
