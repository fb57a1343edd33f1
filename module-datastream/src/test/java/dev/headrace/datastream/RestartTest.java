package dev.headrace.datastream;

import static dev.headrace.datastream.RecoveryJobs.assertNoThreadsLeft;
import static dev.headrace.datastream.RecoveryJobs.environment;
import static dev.headrace.datastream.RecoveryJobs.expectedReport;
import static dev.headrace.datastream.RecoveryJobs.report;
import static dev.headrace.datastream.RecoveryJobs.restarting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.RecoveryJobs.FailAt;
import dev.headrace.datastream.async.ResultFuture;
import dev.headrace.datastream.async.RichAsyncFunction;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.connector.Boundedness;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.NumberRange;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.FilterFunction;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.state.CheckpointedFunction;
import dev.headrace.datastream.state.FunctionInitializationContext;
import dev.headrace.datastream.state.FunctionSnapshotContext;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job that fails goes on from its last checkpoint within the process, and gives each result once. */
class RestartTest {
    private static final long COUNT = 600;

    @Property(seed = "1", tries = 20, shrinking = ShrinkingMode.OFF)
    void failuresChangeNoResult(
            @ForAll @IntRange(min = 1, max = 3) int parallelism,
            @ForAll @IntRange(min = 1, max = 4) int splits,
            @ForAll boolean chained,
            @ForAll @Size(max = 4) Set<@LongRange(max = COUNT - 1) Long> faults,
            @ForAll @IntRange(min = -1, max = 6) int commitsBeforeFailure)
            throws Exception {
        try (CapturedLog log = new CapturedLog()) {
            StreamExecutionEnvironment env = restarting(parallelism, 100);
            if (!chained) {
                env.disableOperatorChaining();
            }
            Ledger ledger = new Ledger();
            ledger.failOnceAfterCommits(commitsBeforeFailure);
            DataStream<String> lines =
                    report(new SteppedSource(COUNT, splits, 70).in(env).map(new FailAt(faults)));
            lines.sinkTo(ledger.sink());
            List<String> collected = new ArrayList<>();
            try (CloseableIterator<String> results = lines.collectAsync()) {
                JobClient job = env.executeAsync();
                results.forEachRemaining(collected::add);
                JobExecutionResult result = job.getJobExecutionResult().get();
                assertThat(result.<Long>getAccumulatorResult("passed")).isEqualTo(COUNT);
                assertThat(result.getLateRecordCount()).isZero();
            }
            assertThat(ledger.lines()).isEqualTo(expectedReport(COUNT));
            assertThat(collected.stream().sorted()).isEqualTo(expectedReport(COUNT));
            assertThat(log.messages())
                    .filteredOn(message -> message.contains("restarts in"))
                    .allMatch(message -> message.contains("fault at") || message.contains("is away"));
        }
        assertNoThreadsLeft();
    }

    @Test
    void barriersPassFullBuffersAndBroadcasts() throws Exception {
        long count = 3000;
        StreamExecutionEnvironment env = restarting(3, 2);
        // Records larger than a buffer keep every channel full.
        DataStream<String> wide = env.fromSequence(1, count)
                .map(new FailAt(List.of(700L, 2900L)))
                .map(n -> "x".repeat(n % 5 == 0 ? 50_000 : 3));
        DataStream<Long> totals = wide.broadcast()
                .union(wide.rebalance())
                .map(text -> (long) text.length())
                .keyBy(length -> length)
                .countWindow(4 * count / 5)
                .reduce(Long::sum);
        try (CapturedLog log = new CapturedLog()) {
            assertThat(totals.executeAndCollect(100))
                    .containsExactlyInAnyOrder(7200L, 7200L, 7200L, 7200L, 120_000_000L);
            log.await("restarts");
        }
    }

    @Test
    void checkpointsGoOnAfterAnInputHasEndedAndItIsNotReadAgain() throws Exception {
        StreamExecutionEnvironment env = restarting(2, 1);
        Ledger early = new Ledger();
        SharedHandle<CountDownLatch> closed = SharedHandle.of(new CountDownLatch(1));
        DataStream<Long> few =
                env.fromData(-1L, -2L).map(new CountClosing(closed)).setParallelism(1);
        few.map(String::valueOf).sinkTo(early.sink());
        DataStream<Long> endless = new SteppedSource(Long.MAX_VALUE, 1, 1)
                .in(env)
                .filter(n -> closed.get().getCount() == 0)
                .map(new FailOnFirstAttempt());
        try (CapturedLog log = new CapturedLog()) {
            List<Long> seen = new ArrayList<>();
            try (CloseableIterator<Long> results = few.union(endless).executeAndCollect()) {
                while (seen.size() < 10) {
                    seen.add(results.next());
                }
            }
            assertThat(seen).doesNotHaveDuplicates().contains(-1L, -2L);
            assertThat(early.lines()).containsExactly("-1", "-2");
            log.await("resumes from");
        }
    }

    @Test
    void requestsInFlightAreMadeAgain() throws Exception {
        StreamExecutionEnvironment env = restarting(1, 1);
        DataStream<Long> numbers = new SteppedSource(40, 1, 5).in(env).map(new FailAt(List.of(30L)));
        DataStream<Long> answers = AsyncDataStream.orderedWait(numbers, new DeafAtFirst(), 0, TimeUnit.SECONDS, 100);
        try (CapturedLog log = new CapturedLog()) {
            assertThat(answers.executeAndCollect(100))
                    .isEqualTo(LongStream.range(0, 40).boxed().toList());
            log.await("resumes from");
        }
    }

    @Test
    void lateRecordsAreCountedOnce() throws Exception {
        StreamExecutionEnvironment env = restarting(1, 1);
        new SteppedSource(100, 1, 10)
                .in(env)
                .map(new FailAt(List.of(75L)))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Long>forGenerator(context -> new EagerWatermarks())
                        .withTimestampAssigner((n, previous) -> n % 10 == 9 ? 0 : 1000 + n))
                .windowAll(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                .reduce(Long::sum)
                .sinkTo(new DiscardingSink<>());
        try (CapturedLog log = new CapturedLog()) {
            assertThat(env.execute().getLateRecordCount()).isEqualTo(10);
            log.await("resumes from");
        }
    }

    @Test
    void discoveredSplitsAreReadOnce() throws Exception {
        StreamExecutionEnvironment env = restarting(2, 2);
        DataStream<Long> numbers = env.fromSource(
                        new Growing(SharedHandle.of(new AtomicInteger())), WatermarkStrategy.noWatermarks(), "growing")
                .map(new FailAt(List.of(25L, 77L)));
        try (CapturedLog log = new CapturedLog()) {
            assertThat(numbers.executeAndCollect(100).stream().sorted())
                    .isEqualTo(LongStream.range(0, 100).boxed().toList());
            log.await("resumes from");
        }
        assertNoThreadsLeft();
    }

    @Test
    void aSourceThatCannotReplayEndsTheJobInsteadOfLosingRecords() throws Exception {
        StreamExecutionEnvironment env = restarting(1, 5);
        PushSource<Long> pushed = new PushSource<>(Long.class);
        pushed.push(1L);
        env.fromSource(pushed, WatermarkStrategy.noWatermarks(), "pushed").map(new FailAt(List.of(1L)));
        try (CapturedLog log = new CapturedLog()) {
            assertThatThrownBy(env::execute).hasMessageContaining("fault at 1");
            assertThat(log.await("not restarted")).contains("pushed", "cannot read its records again");
        }
    }

    @Test
    void theLastFailureEndsTheJobWhenRestartsAreUsedUp() {
        StreamExecutionEnvironment env = restarting(1, 2);
        env.fromSequence(0, 9).map(new FailAt(List.of(1L, 2L, 3L)));
        try (CapturedLog log = new CapturedLog()) {
            assertThatThrownBy(env::execute).hasMessageContaining("fault at 3");
            assertThat(log.messages())
                    .filteredOn(message -> message.contains("restarts in"))
                    .hasSize(2);
        }
    }

    @Test
    void aFailureThatWouldRecurIsNotRetried() {
        StreamExecutionEnvironment env = environment(1).enableCheckpointing(1000);
        env.fromSequence(0, 9).filter(n -> {
            throw new BadInputException("line 3 is torn");
        });
        assertThatThrownBy(env::execute).hasMessageContaining("line 3 is torn");
    }

    @Test
    void aBatchJobStartsOver() throws Exception {
        StreamExecutionEnvironment env = restarting(2, 1).setRuntimeMode(RuntimeExecutionMode.BATCH);
        try (CapturedLog log = new CapturedLog()) {
            assertThat(env.fromSequence(1, 100_000)
                            .map(new FailAt(List.of(99_999L)))
                            .executeAndCollect(200_000))
                    .hasSize(100_000)
                    .doesNotHaveDuplicates();
            log.await("restarts");
        }
    }

    @Test
    void withoutCheckpointsResultsThatWereReadAreNotGivenAgain() throws Exception {
        StreamExecutionEnvironment env = restarting(1, 1);
        env.getCheckpointConfig().disableCheckpointing();
        SharedHandle<CountDownLatch> read = SharedHandle.of(new CountDownLatch(1));
        DataStream<Long> numbers = env.fromSequence(0, Long.MAX_VALUE).filter(n -> {
            if (read.get().getCount() == 0) {
                throw new IOException("away");
            }
            return n == 0;
        });
        try (CapturedLog log = new CapturedLog();
                CloseableIterator<Long> results = numbers.executeAndCollect()) {
            assertThat(results.next()).isZero();
            read.get().countDown();
            assertThatThrownBy(results::next).hasMessageContaining("a restart would repeat them");
            log.await("away");
        }
    }

    @Test
    void checkpointsThatTimeOutFailTheJobOnceTheyAreTooMany() {
        StreamExecutionEnvironment env = restarting(1, 0);
        env.getCheckpointConfig().setCheckpointTimeout(5);
        env.getCheckpointConfig().setTolerableCheckpointFailureNumber(2);
        env.fromSequence(0, 9).filter(new Stuck());
        try (CapturedLog log = new CapturedLog()) {
            assertThatThrownBy(env::execute)
                    .hasMessageContainingAll("no more than 2 in a row", "over 5 ms", "Sequence");
            assertThat(log.messages()).hasSize(2);
        }
    }

    @Test
    void alignmentIsGivenUpWithItsCheckpoint() throws Exception {
        StreamExecutionEnvironment env = restarting(1, 0);
        env.getCheckpointConfig().setCheckpointTimeout(20);
        env.getCheckpointConfig().setTolerableCheckpointFailureNumber(Integer.MAX_VALUE);
        SharedHandle<CountDownLatch> arrived = SharedHandle.of(new CountDownLatch(10));
        // This input sends no barrier until records have passed that follow the other input's barriers.
        DataStream<Long> stuck = env.fromData(-1L).filter(n -> arrived.get().await(1, TimeUnit.HOURS));
        new SteppedSource(Long.MAX_VALUE, 1, 1).in(env).union(stuck).filter(n -> {
            arrived.get().countDown();
            if (n < 0) {
                throw new IOException("both inputs got through");
            }
            return true;
        });
        try (CapturedLog log = new CapturedLog()) {
            assertThatThrownBy(env::execute).hasMessageContaining("both inputs got through");
            log.await("the job goes on");
        }
    }

    @Test
    void cancellingLeavesNothingBehind(@TempDir Path temp) throws Exception {
        try (CapturedLog log = new CapturedLog()) {
            for (int run = 0; run < 20; run++) {
                boolean failing = run == 0;
                StreamExecutionEnvironment env = environment(
                                2, "io.tmp.dirs", temp, "restart-strategy.exponential-delay.initial-backoff", "50 s")
                        .enableCheckpointing(1);
                Ledger ledger = new Ledger();
                report(env.fromSequence(0, Long.MAX_VALUE)
                                .map(new FailAt(failing ? List.of(0L) : List.of()))
                                .assignTimestampsAndWatermarks(WatermarkStrategy.forIngestionTime()))
                        .sinkTo(ledger.sink());
                JobClient job = env.executeAsync();
                if (failing) {
                    log.await("restarts in");
                    assertThat(job.getJobStatus()).isCompletedWithValue(JobStatus.RESTARTING);
                } else if (run % 2 == 0) {
                    ledger.awaitLines();
                }
                job.close();
                assertThat(job.getJobStatus()).isCompletedWithValue(JobStatus.CANCELED);
            }
        }
        assertNoThreadsLeft();
        assertThat(temp).isEmptyDirectory();
    }

    /** Takes part in no checkpoint, whether or not one comes before its first record. */
    private static final class Stuck implements FilterFunction<Long>, CheckpointedFunction {
        private static final long serialVersionUID = 1L;

        @Override
        public boolean filter(Long number) throws InterruptedException {
            return new CountDownLatch(1).await(1, TimeUnit.HOURS);
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) throws InterruptedException {
            new CountDownLatch(1).await();
        }

        @Override
        public void initializeState(FunctionInitializationContext context) {}
    }

    private static final class EagerWatermarks implements WatermarkGenerator<Long> {
        @Override
        public void onEvent(Long number, long timestamp, WatermarkOutput output) {
            output.emitWatermark(new Watermark(timestamp - 1));
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {}
    }

    private static final class CountClosing extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        private final SharedHandle<CountDownLatch> closed;

        CountClosing(SharedHandle<CountDownLatch> closed) {
            this.closed = closed;
        }

        @Override
        public Long map(Long number) {
            return number;
        }

        @Override
        public void close() {
            closed.get().countDown();
        }
    }

    /** At its third record. */
    private static final class FailOnFirstAttempt extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        private int seen;

        @Override
        public Long map(Long number) throws IOException {
            if (++seen == 3 && getRuntimeContext().getTaskInfo().getAttemptNumber() == 0) {
                throw new IOException("first attempt");
            }
            return number;
        }
    }

    /** Leaves every third request of the first attempt unanswered. */
    private static final class DeafAtFirst extends RichAsyncFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void asyncInvoke(Long number, ResultFuture<Long> result) {
            if (number % 3 != 2 || getRuntimeContext().getTaskInfo().getAttemptNumber() > 0) {
                result.complete(List.of(number));
            }
        }
    }

    /** Has ten more numbers each time that it is asked, up to a hundred. */
    private record Growing(SharedHandle<AtomicInteger> asked) implements Source<Long, NumberRange> {
        @Override
        public TypeInformation<Long> getProducedType() {
            return Types.LONG;
        }

        @Override
        public Boundedness getBoundedness() {
            return Boundedness.CONTINUOUS_UNBOUNDED;
        }

        @Override
        public Duration discoveryInterval() {
            return Duration.ofMillis(1);
        }

        @Override
        public List<NumberRange> listSplits(int parallelism) {
            return LongStream.range(0, Math.min(10, asked.get().getAndIncrement()))
                    .mapToObj(i -> new NumberRange(10 * i, 10 * i + 9))
                    .toList();
        }

        @Override
        public SplitReader<Long> open(NumberRange split) {
            return new SteppedSource(0, 1, 3).open(split);
        }
    }
}
