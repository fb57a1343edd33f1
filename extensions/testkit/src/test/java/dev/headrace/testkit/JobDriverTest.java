package dev.headrace.testkit;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.AsyncDataStream;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.accumulators.LongCounter;
import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.async.ResultFuture;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.CoMapFunction;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.state.CheckpointListener;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.datastream.windowing.TumblingProcessingTimeWindows;
import dev.headrace.testkit.TestOutput.Timed;
import dev.headrace.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JobDriverTest {
    record Sale(String shop, long time, long cents) {}

    private final JobDriver job = new JobDriver();
    private final TestInput<Sale> sales = job.input(Sale.class);
    private final TestOutput<Long> totals = job.output();

    @AfterEach
    void close() {
        job.close();
    }

    private static DataStream<Sale> timed(DataStream<Sale> sales, long disorder) {
        return sales.assignTimestampsAndWatermarks(WatermarkStrategy.<Sale>forBoundedOutOfOrderness(ofMillis(disorder))
                .withTimestampAssigner((sale, none) -> sale.time()));
    }

    private static DataStream<Long> perWindow(DataStream<Sale> sales) {
        return sales.keyBy(Sale::shop)
                .window(TumblingEventTimeWindows.of(ofMillis(10)))
                .sum("cents")
                .map(Sale::cents);
    }

    private static DataStream<Long> running(DataStream<Sale> sales) {
        return sales.keyBy(Sale::shop).sum("cents").uid("sum").map(Sale::cents);
    }

    @Test
    void aWatermarkFiresWindowsAndSendsLaterRecordsToTheSideOutput() {
        OutputTag<Sale> tag = new OutputTag<>("late") {};
        TestOutput<Sale> late = job.output();
        job.start(2, env -> {
            var sums = sales.stream()
                    .keyBy(Sale::shop)
                    .window(TumblingEventTimeWindows.of(ofMillis(10)))
                    .sideOutputLateData(tag)
                    .sum("cents");
            totals.record(sums.map(Sale::cents));
            late.record(sums.getSideOutput(tag));
        });
        sales.sendAt(3, new Sale("a", 0, 1));
        sales.sendAt(9, new Sale("a", 0, 2));
        job.advanceWatermark(8);
        assertThat(totals.take()).isEmpty();

        job.advanceWatermark(9);
        sales.sendAt(4, new Sale("a", 0, 4));
        assertThat(totals.takeTimed()).containsExactly(new Timed<>(3L, 9L));
        assertThat(late.take()).containsExactly(new Sale("a", 0, 4));
    }

    @Test
    void theJobsOwnStrategyFollowsEachRecordAndTheDriver() {
        job.start(env -> totals.record(perWindow(timed(sales.stream(), 5))));
        sales.send(new Sale("a", 1, 1), new Sale("a", 14, 2));
        assertThat(totals.take()).isEmpty();
        sales.send(new Sale("a", 15, 4));
        assertThat(totals.take()).containsExactly(1L);
        job.advanceWatermark(19);
        assertThat(totals.take()).containsExactly(6L);

        sales.send(new Sale("a", 18, 8));
        assertThat(job.finish().getLateRecordCount()).isEqualTo(1);
    }

    @Test
    void timeFollowsTheSlowestInput() {
        TestInput<Sale> others = job.input(Sale.class);
        job.start(env -> totals.record(perWindow(timed(sales.stream(), 99).union(timed(others.stream(), 99)))));
        sales.send(new Sale("a", 1, 1));
        others.send(new Sale("a", 2, 2));
        sales.advanceWatermark(50);
        assertThat(totals.take()).isEmpty();
        others.advanceWatermark(9);
        assertThat(totals.take()).containsExactly(3L);
    }

    @Test
    void anIdleInputHoldsNothingBack() {
        TestInput<Sale> others = job.input(Sale.class);
        job.start(env -> totals.record(perWindow(sales.stream().union(others.stream()))));
        sales.sendAt(1, new Sale("a", 0, 1));
        sales.advanceWatermark(50);
        assertThat(totals.take()).isEmpty();
        others.markIdle();
        assertThat(totals.take()).containsExactly(1L);
    }

    @Test
    void theClockDrivesTheIdlenessOfAStrategy() {
        TestInput<Sale> others = job.input(Sale.class);
        job.start(env -> totals.record(perWindow(sales.stream()
                .union(others.stream()
                        .assignTimestampsAndWatermarks(WatermarkStrategy.<Sale>forMonotonousTimestamps()
                                .withIdleness(ofSeconds(5)))))));
        sales.sendAt(1, new Sale("a", 0, 1));
        sales.advanceWatermark(50);
        job.advanceClock(ofSeconds(5));
        assertThat(totals.take()).isEmpty();
        job.advanceClock(ofMillis(1));
        assertThat(totals.take()).containsExactly(1L);
    }

    @Test
    void aConnectedJobKeepsItsInputsApart() {
        TestInput<Long> refunds = job.input(Types.LONG);
        job.start(env ->
                totals.record(sales.stream().connect(refunds.stream()).map(new CoMapFunction<Sale, Long, Long>() {
                    @Override
                    public Long map1(Sale sale) {
                        return sale.cents();
                    }

                    @Override
                    public Long map2(Long refund) {
                        return -refund;
                    }
                })));
        refunds.send(1L);
        sales.send(new Sale("a", 0, 2));
        refunds.send(3L);
        assertThat(totals.take()).containsExactly(-1L, 2L, -3L);
    }

    @Test
    void processingTimeWindowsWaitForTheClockAcrossARestart() {
        job.advanceClock(ofHours(500_000));
        job.start(env -> totals.record(sales.stream()
                .keyBy(Sale::shop)
                .window(TumblingProcessingTimeWindows.of(ofSeconds(60)))
                .sum("cents")
                .map(Sale::cents)));
        sales.send(new Sale("a", 0, 1));
        job.advanceClock(ofMillis(59_999));
        job.restart(3);
        sales.send(new Sale("a", 0, 2));
        assertThat(totals.take()).isEmpty();
        job.advanceClock(ofMillis(1));
        assertThat(totals.take()).containsExactly(3L);
    }

    /** Counts in a field, which is the mistake that a restart is there to find. */
    private static final class Numbering extends RichMapFunction<Sale, Long> {
        private static final long serialVersionUID = 1L;
        private final LongCounter seen = new LongCounter();
        private long count;

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().addAccumulator("seen", seen);
        }

        @Override
        public Long map(Sale sale) {
            seen.add(1);
            if (sale.cents() < 0 && getRuntimeContext().getTaskInfo().getAttemptNumber() == 0) {
                throw new IllegalArgumentException("a refund");
            }
            return ++count;
        }
    }

    @Test
    void aRestartLosesWhatIsNotState() {
        job.start(env -> totals.record(sales.stream().map(new Numbering())));
        sales.send(new Sale("a", 0, 1), new Sale("a", 0, 1));
        job.restart();
        sales.send(new Sale("a", 0, 1));
        assertThat(totals.take()).containsExactly(1L, 2L, 1L);
    }

    @Test
    void aFailureNamesItsOperatorAndACrashGoesOnFromTheCheckpoint() {
        job.start(env -> totals.record(sales.stream().map(new Numbering()).name("Numbering")));
        sales.send(new Sale("a", 0, 1));
        job.checkpoint();
        sales.send(new Sale("a", 0, 1));
        assertThatThrownBy(() -> sales.send(new Sale("a", 0, -1)))
                .isInstanceOf(JobExecutionException.class)
                .hasMessageContaining("Numbering")
                .hasRootCauseMessage("a refund");
        assertThatThrownBy(job::finish).hasMessage("The job has failed.");

        job.crash();
        assertThat(totals.take()).containsExactly(1L, 1L, 2L);
        JobExecutionResult result = job.finish();
        assertThat(result.<Long>getAccumulatorResult("seen")).isEqualTo(3);
    }

    @Test
    void resultsThatWereTakenComeAgainAfterACrash() {
        job.start(env -> totals.record(running(sales.stream())));
        sales.send(new Sale("a", 0, 1));
        job.checkpoint();
        sales.send(new Sale("a", 0, 2));
        assertThat(totals.take()).containsExactly(1L, 3L);
        job.crash(4);
        assertThat(totals.take()).containsExactly(3L);
    }

    @Test
    void aLaterVersionTakesOverTheStateOrIsRefused() {
        job.start(env -> totals.record(running(sales.stream())));
        sales.send(new Sale("a", 0, 1));
        job.restart(env -> totals.record(running(sales.stream().filter(sale -> sale.cents() > 1))));
        sales.send(new Sale("a", 0, 1), new Sale("a", 0, 2));
        assertThat(totals.take()).containsExactly(1L, 3L);

        assertThatThrownBy(() -> job.restart(env -> totals.record(sales.stream().map(Sale::cents))))
                .hasMessageContaining("No operator of the job claims the state");
    }

    private static final class Slow implements AsyncFunction<Sale, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void asyncInvoke(Sale sale, ResultFuture<Long> result) {
            if (sale.cents() > 0) {
                var unused = CompletableFuture.runAsync(() -> result.complete(List.of(sale.cents())));
            }
        }

        @Override
        public void timeout(Sale sale, ResultFuture<Long> result) {
            result.complete(List.of(-1L));
        }
    }

    @Test
    void theClockTimesRequestsOutAndTheEndWaitsForOtherThreads() {
        job.start(env -> totals.record(AsyncDataStream.orderedWait(sales.stream(), new Slow(), 1, TimeUnit.HOURS, 2)));
        sales.send(new Sale("a", 0, 0));
        job.advanceClock(ofSeconds(3599));
        assertThat(totals.take()).isEmpty();
        job.advanceClock(ofSeconds(2));
        assertThat(totals.take()).containsExactly(-1L);

        sales.send(new Sale("a", 0, 1), new Sale("a", 0, 2), new Sale("a", 0, 3), new Sale("a", 0, 4));
        job.finish();
        assertThat(totals.take()).containsExactly(1L, 2L, 3L, 4L);
    }

    @Test
    void mistakesInTheWiringAreNamed() {
        assertThatThrownBy(sales::stream).hasMessageContaining("inside the definition");
        assertThatThrownBy(() -> sales.send(new Sale("a", 0, 1))).hasMessage("The job has not been started.");
        assertThatThrownBy(totals::take).hasMessageContaining("Call record");
        assertThatThrownBy(() -> job.start(env -> totals.record(env.fromSequence(1, 3))))
                .hasMessageContainingAll("Sequence", "real source");
    }

    @Test
    void anInputThatNothingReadsTakesNoRecords() {
        job.start(env -> totals.record(job.input(Types.LONG).stream()));
        assertThatThrownBy(() -> sales.send(new Sale("a", 0, 1))).hasMessageContaining("No operator of the job reads");
    }

    @Property(tries = 12, seed = "1", shrinking = ShrinkingMode.OFF)
    void crashesAndRescalingGiveTheResultsOfARealRun(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        List<Sale> all = new ArrayList<>();
        for (int i = 0; i < 80; i++) {
            all.add(new Sale("shop " + random.nextInt(6), i - random.nextInt(6), random.nextInt(1000)));
        }
        try (JobDriver driver = new JobDriver()) {
            TestInput<Sale> input = driver.input(Sale.class);
            TestOutput<Long> output = driver.output();
            driver.start(2, env -> output.record(perWindow(timed(input.stream(), 5))));
            for (Sale sale : all) {
                input.send(sale);
                switch (random.nextInt(30)) {
                    case 0 -> driver.checkpoint();
                    case 1 -> driver.crash(1 + random.nextInt(4));
                    case 2 -> driver.restart(1 + random.nextInt(4));
                    default -> {}
                }
            }
            driver.finish();

            StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(2);
            assertThat(output.take())
                    .containsExactlyInAnyOrderElementsOf(
                            perWindow(timed(env.fromData(all), 5)).executeAndCollect(1000));
        }
    }

    @Test
    void anOutputKeepsWhatAReusedRecordHeld() {
        TestOutput<long[]> cents = job.output();
        job.start(env -> {
            env.getConfig().enableObjectReuse();
            long[] reused = new long[1];
            cents.record(sales.stream().map(sale -> {
                reused[0] = sale.cents();
                return reused;
            }));
        });
        sales.send(new Sale("a", 0, 1), new Sale("a", 0, 2));
        assertThat(cents.take()).containsExactly(new long[] {1}, new long[] {2});
    }

    @Test
    void aFinishedJobKeepsItsResultsAndCannotCrash() {
        job.start(env -> {
            env.enableCheckpointing(1000);
            totals.record(running(sales.stream()));
        });
        sales.send(new Sale("a", 0, 1));
        job.finish();
        assertThatThrownBy(job::crash).hasMessageContaining("has finished");
        assertThat(totals.take()).containsExactly(1L);
    }

    private static final class FailsToCommitTheSecond implements MapFunction<Long, Long>, CheckpointListener {
        private static final long serialVersionUID = 1L;

        private int completed;

        @Override
        public Long map(Long total) {
            return total;
        }

        @Override
        public void notifyCheckpointComplete(long checkpointId) {
            if (++completed == 2) {
                throw new IllegalStateException("the store is away");
            }
        }
    }

    @Test
    void aCheckpointCountsThoughItsCommitFails() {
        job.start(env -> totals.record(running(sales.stream()).map(new FailsToCommitTheSecond())));
        sales.send(new Sale("a", 0, 1));
        job.checkpoint();
        sales.send(new Sale("a", 0, 2));
        assertThatThrownBy(job::checkpoint).hasRootCauseMessage("the store is away");

        job.crash();
        sales.send(new Sale("a", 0, 4));
        assertThat(totals.take()).containsExactly(1L, 3L, 7L);
    }
}
