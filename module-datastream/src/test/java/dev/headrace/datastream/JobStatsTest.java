package dev.headrace.datastream;

import static dev.headrace.datastream.Watching.operator;
import static dev.headrace.datastream.Watching.statsWhen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.connector.BadRecordException;
import dev.headrace.datastream.connector.DataGeneratorSource;
import dev.headrace.datastream.connector.DeadLetter;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.GeneratorFunction;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.ChainStats;
import dev.headrace.datastream.job.EdgeStats;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.job.MetricReading;
import dev.headrace.datastream.job.OperatorStats;
import dev.headrace.datastream.metrics.DescriptiveStatisticsHistogram;
import dev.headrace.datastream.metrics.MetricGroup;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.types.Types;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class JobStatsTest {
    private final StreamExecutionEnvironment env =
            StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);

    private JobStats statsAtEnd() throws Exception {
        JobClient job = env.executeAsync("watched");
        job.getJobExecutionResult().get();
        return job.getStats();
    }

    @ParameterizedTest
    @EnumSource(
            value = RuntimeExecutionMode.class,
            names = {"STREAMING", "BATCH"})
    void countsWhatEntersAndLeavesEachChain(RuntimeExecutionMode mode) throws Exception {
        env.setParallelism(2).setRuntimeMode(mode);
        env.fromSequence(1, 30_000)
                .filter(number -> number % 3 == 0)
                .keyBy(number -> number % 100)
                .reduce(Long::sum)
                .sinkTo(new DiscardingSink<>());

        JobStats stats = statsAtEnd();

        assertThat(stats.status()).isEqualTo(JobStatus.FINISHED);
        assertThat(stats.progress()).hasValue(1);
        assertThat(stats.chains())
                .extracting(ChainStats::source, ChainStats::recordsIn, ChainStats::recordsOut)
                .containsExactly(tuple(true, 30_000L, 10_000L), tuple(false, 10_000L, 0L));
        assertThat(stats.chains().get(0).subtasks())
                .extracting(ChainStats.Subtask::recordsOut, ChainStats.Subtask::running)
                .containsExactly(tuple(5_000L, false), tuple(5_000L, false));
        assertThat(stats.edges())
                .extracting(EdgeStats::partitioning, EdgeStats::chained, EdgeStats::records)
                .containsExactly(tuple("FORWARD", true, 0L), tuple("HASH", false, 10_000L), tuple("FORWARD", true, 0L));
        assertThat(stats.edges().get(1).bytes())
                .isGreaterThan(10_000L * Long.BYTES)
                .isEqualTo(stats.chains().get(1).subtasks().stream()
                        .mapToLong(ChainStats.Subtask::bytesIn)
                        .sum());
        assertThat(stats.memory().buffersUsed()).isZero();
    }

    @Test
    void answersWhileEveryTaskIsBlocked() throws Exception {
        env.fromSequence(1, 1L << 40).map(Watching::block).startNewChain().sinkTo(new DiscardingSink<>());

        try (JobClient job = env.executeAsync()) {
            JobStats held = statsWhen(
                    job,
                    stats -> !stats.chains()
                            .get(0)
                            .subtasks()
                            .get(0)
                            .backPressured()
                            .isZero());
            Duration before = held.chains().get(0).subtasks().get(0).backPressured();
            JobStats later = statsWhen(
                    job,
                    stats -> stats.chains()
                                    .get(0)
                                    .subtasks()
                                    .get(0)
                                    .backPressured()
                                    .compareTo(before)
                            > 0);

            assertThat(later.status()).isEqualTo(JobStatus.RUNNING);
            assertThat(later.memory().buffersUsed())
                    .isPositive()
                    .isLessThanOrEqualTo(later.memory().buffersLimit());
            assertThat(later.progress().orElseThrow()).isLessThan(1e-3);
            job.cancel().get();
            assertThat(job.getStats().status()).isEqualTo(JobStatus.CANCELED);
            assertThat(job.getStats().lastFailure()).isNull();
        }
    }

    @Test
    void followsWatermarksLateRecordsAndStateSize(@TempDir Path folder) throws Exception {
        PushSource<Long> times = new PushSource<>(Long.class);
        env.fromSource(
                        times,
                        WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((time, none) -> time),
                        "times")
                .keyBy(time -> time % 2)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
                .reduce(Long::sum)
                .name("sum")
                .startNewChain()
                .map(sum -> sum)
                .name("after")
                .sinkTo(new DiscardingSink<>());

        try (CapturedLog log = new CapturedLog();
                JobClient job = env.executeAsync()) {
            assertThat(operator(job.getStats(), "after").subtasks().get(0).watermark())
                    .isEmpty();
            times.push(5_000L);
            JobStats timed = statsWhen(
                    job,
                    stats -> operator(stats, "after")
                            .subtasks()
                            .get(0)
                            .watermark()
                            .isPresent());
            OperatorStats.Subtask after = operator(timed, "after").subtasks().get(0);
            assertThat(after.watermark()).hasValue(4_999);
            assertThat(after.watermarkLag())
                    .hasValue(Duration.ofMillis(timed.time().toEpochMilli() - 4_999));
            assertThat(after.stateBytes()).isEmpty();
            assertThat(timed.progress()).isEmpty();

            times.push(10L);
            log.await("late record");
            job.triggerSavepoint(folder.toString()).get();

            JobStats stats = job.getStats();
            assertThat(operator(stats, "sum").lateRecords()).isEqualTo(1);
            assertThat(operator(stats, "sum").subtasks().get(0).stateBytes().orElseThrow())
                    .isPositive();
            assertThat(operator(stats, "after").subtasks().get(0).stateBytes()).hasValue(0);
            assertThat(stats.checkpoints().recent()).singleElement().satisfies(taken -> {
                assertThat(taken.savepoint()).isTrue();
                assertThat(taken.bytes())
                        .isEqualTo(stats.operators().stream()
                                .mapToLong(operator ->
                                        operator.subtasks().get(0).stateBytes().orElseThrow())
                                .sum());
            });
            assertThat(stats.chains().get(1).subtasks().get(0).idle()).isPositive();
        }
    }

    @Test
    void countsRejectedRecordsApartFromThoseRead() throws Exception {
        GeneratorFunction<Long, Long> oddAreBad = index -> {
            if (index % 2 == 1) {
                throw new BadRecordException(new DeadLetter("numbers", "at " + index, new byte[0], "It is odd."), null);
            }
            return index;
        };
        env.fromSource(new DataGeneratorSource<>(oddAreBad, 7, Types.LONG), WatermarkStrategy.noWatermarks(), "numbers")
                .getSideOutput(DeadLetter.TAG)
                .sinkTo(new DiscardingSink<>());

        try (CapturedLog log = new CapturedLog()) {
            JobStats stats = statsAtEnd();

            assertThat(stats.recordsRead()).isEqualTo(4);
            assertThat(operator(stats, "Source: numbers").rejectedRecords()).isEqualTo(3);
            assertThat(log.messages()).hasSize(1);
        }
    }

    @Test
    void keepsUsersMetricsAfterTheEnd() throws Exception {
        env.fromData(1L, 2L, 6L).map(new Measuring()).name("measuring").sinkTo(new DiscardingSink<>());

        assertThat(operator(statsAtEnd(), "measuring").subtasks().get(0).metrics())
                .extracting(
                        MetricReading::name,
                        MetricReading::labels,
                        MetricReading::value,
                        reading -> reading.details().get("mean"))
                .containsExactlyInAnyOrder(
                        tuple("shop.orders", Map.of("region", "north"), 3.0, null),
                        tuple("open", Map.of(), 1.0, null),
                        tuple("sizes", Map.of(), 3.0, 3.0));
    }

    private static final class Measuring extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void open(OpenContext context) {
            MetricGroup group = getRuntimeContext().getMetricGroup();
            sizes = group.histogram("sizes", new DescriptiveStatisticsHistogram(10));
            group.gauge("open", () -> true);
            group.gauge("text", () -> "no number");
            group.gauge("broken", () -> Long.parseLong("none"));
            group.gauge("unlinked", () -> {
                throw new NoClassDefFoundError("gone");
            });
        }

        private transient DescriptiveStatisticsHistogram sizes;

        @Override
        public Long map(Long size) {
            getRuntimeContext()
                    .getMetricGroup()
                    .addGroup("shop")
                    .addGroup("region", "north")
                    .counter("orders")
                    .inc();
            sizes.update(size);
            return size;
        }
    }

    @Test
    void remembersRestartsAndTheLastFailure() throws Exception {
        env.configure(Configuration.fromMap(Map.of(
                "restart-strategy.type", "fixed-delay",
                "restart-strategy.fixed-delay.attempts", "2",
                "restart-strategy.fixed-delay.delay", "1 ms")));
        env.fromData("seven").map(Long::parseLong).name("parse").sinkTo(new DiscardingSink<>());

        try (CapturedLog log = new CapturedLog();
                JobClient job = env.executeAsync()) {
            assertThatThrownBy(() -> job.getJobExecutionResult().get()).hasMessageContaining("seven");

            JobStats stats = job.getStats();
            assertThat(stats.status()).isEqualTo(JobStatus.FAILED);
            assertThat(stats.restarts()).isEqualTo(2);
            assertThat(log.await("has failed")).contains("parse", "NumberFormatException");
            assertThat(log.messages()).hasSize(3);
            assertThat(stats.lastFailure().message()).contains("parse", "seven");
            assertThat(stats.lastFailure().stackTrace()).contains("NumberFormatException");
            assertThat(job.getStats().runtime()).isEqualTo(stats.runtime());
            assertThat(job.diagnose()).isEmpty();
        }
    }

    @Test
    void theLagOfAWatermarkAtTheDawnOfTimeStillFitsInMilliseconds() throws Exception {
        ScriptedSource source = new ScriptedSource(1);
        source.split(0).push(Long.MIN_VALUE + 10);
        env.fromSource(
                        source,
                        WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((time, none) -> time),
                        "ancient")
                .sinkTo(new DiscardingSink<>());

        try (JobClient job = env.executeAsync()) {
            JobStats stats = Watching.statsWhen(
                    job,
                    now -> now.operators().get(0).subtasks().get(0).watermark().isPresent());
            assertThat(stats.operators().get(0).subtasks().get(0).watermarkLag())
                    .contains(Duration.ofMillis(Long.MAX_VALUE));
        }
    }
}
