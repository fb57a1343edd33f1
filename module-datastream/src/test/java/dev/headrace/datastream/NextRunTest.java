package dev.headrace.datastream;

import static dev.headrace.datastream.RecoveryJobs.environment;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.runtime.storage.StoragePath;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.types.Types;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the next run of a job knows of event time, of drained input and of results that nobody has read. */
@Timeout(60)
class NextRunTest {
    private static final long YEAR_2096 = 4_000_000_000_000L;
    private static final WatermarkStrategy<Long> TIMED =
            WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((time, none) -> time);

    private final CapturedLog log = new CapturedLog();
    private final BlockingQueue<Long> sums = new LinkedBlockingQueue<>();

    @TempDir
    Path folder;

    @AfterEach
    void closeLog() {
        log.close();
    }

    String location(String name) {
        return folder.resolve(name).toString();
    }

    private StreamExecutionEnvironment durable(int parallelism) {
        StreamExecutionEnvironment env = environment(parallelism, "execution.checkpointing.dir", location("kept"));
        env.getConfig().setAutoWatermarkInterval(1);
        return env;
    }

    private JobClient sumByTens(int parallelism, LogSource source, boolean timedAtSource, long limit) throws Exception {
        StreamExecutionEnvironment env = durable(parallelism);
        DataStream<Long> times = env.fromSource(source, timedAtSource ? TIMED : WatermarkStrategy.noWatermarks(), "log")
                .filter(time -> time < limit);
        SharedHandle<BlockingQueue<Long>> results = SharedHandle.of(sums);
        (timedAtSource ? times : times.assignTimestampsAndWatermarks(TIMED))
                .keyBy(time -> 0, Types.INT)
                .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                .reduce(Long::sum)
                .sinkTo(Sink.of(sum -> results.get().add(sum)));
        return env.executeAsync();
    }

    private static void awaitRead(JobClient job, long records) throws InterruptedException {
        Watching.statsWhen(job, stats -> stats.chains().get(0).recordsIn() == records);
    }

    private void stopAfter(JobClient job, long records) throws Exception {
        awaitRead(job, records);
        job.stopWithSavepoint(false, location("saved")).get();
    }

    @ParameterizedTest
    @CsvSource({"true, 1, 2", "true, 2, 1", "false, 2, 2"})
    void aQuietPartitionKeepsItsWatermark(boolean timedAtSource, int before, int after) throws Exception {
        LogSource source = new LogSource(2);
        source.append(0, 1L, 15L);
        source.append(1, 2L);
        stopAfter(sumByTens(before, source, timedAtSource, Long.MAX_VALUE), 3);
        assertThat(sums).isEmpty();

        source.append(1, 16L);
        try (JobClient job = sumByTens(after, source, timedAtSource, Long.MAX_VALUE)) {
            assertThat(sums.take()).isEqualTo(3);
            assertThat(job.getStats().restarts()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWatermarkFarAheadOfTheClockIsReportedAndNotRestored(boolean timedAtSource) throws Exception {
        LogSource source = new LogSource(1);
        source.append(0, YEAR_2096);
        stopAfter(sumByTens(1, source, timedAtSource, Long.MAX_VALUE), 1);
        assertThat(log.await("Event time has jumped")).contains("2096", timedAtSource ? "partition=0" : "subtask 1");

        source.append(0, 1L, 2L, 15L);
        JobClient job = sumByTens(1, source, timedAtSource, YEAR_2096);
        assertThat(sums.take()).isEqualTo(3);
        assertThat(job.drain().get().getLateRecordCount()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEndlessSourceGoesOnWhereItWasDrained(boolean checkpointing) throws Exception {
        LogSource source = new LogSource(1);
        SharedHandle<BlockingQueue<Long>> results = SharedHandle.of(sums);
        for (long run = 1; run <= 3; run++) {
            source.append(0, run, 10 * run);
            StreamExecutionEnvironment env = checkpointing ? durable(2).enableCheckpointing(1) : durable(2);
            env.fromSource(source, TIMED, "log")
                    .keyBy(n -> 0, Types.INT)
                    .reduce(Long::sum)
                    .sinkTo(Sink.of(sum -> results.get().add(sum)));
            JobClient job = env.executeAsync();
            awaitRead(job, 2);
            job.drain().get();
        }
        assertThat(sums).containsExactly(1L, 11L, 13L, 33L, 36L, 66L);
    }

    @Test
    void aSourceHearsOfACheckpointOnlyOnceItsOutputIsCommitted() throws Exception {
        LogSource source = new LogSource(1);
        source.append(0, 1L, 2L, 3L);
        Ledger ledger = new Ledger();
        ledger.failOnceAfterCommits(0);
        for (boolean fails : new boolean[] {true, false}) {
            StreamExecutionEnvironment env =
                    environment(1, "restart-strategy.type", "none").enableCheckpointing(3_600_000);
            env.fromSource(source, TIMED, "log")
                    .map(String::valueOf)
                    .sinkTo(ledger.sink())
                    .disableChaining();
            JobClient job = env.executeAsync();
            awaitRead(job, 3);
            assertThat(job.drain().handle((result, failure) -> failure != null).get())
                    .isEqualTo(fails);
            assertThat(source.committed().get().get())
                    .isEqualTo(ledger.lines().size())
                    .isEqualTo(fails ? 0 : 3);
        }
    }

    @Test
    void aReplayUnderNewUidsDoesNotInheritTheWatermark() throws Exception {
        LogSource source = new LogSource(1);
        source.append(0, 1L, 2L, 15L);
        SharedHandle<BlockingQueue<Long>> results = SharedHandle.of(sums);
        for (String run : List.of("first", "replay")) {
            StreamExecutionEnvironment env = environment(
                    1,
                    "execution.checkpointing.dir",
                    location("kept"),
                    "execution.state-recovery.ignore-unclaimed-state",
                    true);
            env.getConfig().setAutoWatermarkInterval(1);
            env.fromSource(source, WatermarkStrategy.noWatermarks(), "log")
                    .uid(run + " source")
                    .assignTimestampsAndWatermarks(TIMED)
                    .keyBy(time -> 0, Types.INT)
                    .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                    .reduce(Long::sum)
                    .uid(run + " window")
                    .sinkTo(Sink.of(sum -> results.get().add(sum)));
            stopAfter(env.executeAsync(), 3);
        }
        assertThat(sums).containsExactly(3L, 3L);
    }

    @Test
    void windowsGoOnAfterADrain() throws Exception {
        LogSource source = new LogSource(1);
        for (long time : new long[] {1, 25}) {
            source.append(0, time, time + 1);
            JobClient job = sumByTens(2, source, true, Long.MAX_VALUE);
            awaitRead(job, 2);
            assertThat(job.drain().get().getLateRecordCount()).isZero();
        }
        assertThat(sums).containsExactly(3L, 51L);
    }

    @Test
    void resultsThatWereNotReadComeInTheNextRun() throws Exception {
        List<Long> read = new ArrayList<>();
        for (int wanted : new int[] {3, 0, 25, 1, 171}) {
            StreamExecutionEnvironment env = durable(1).enableCheckpointing(1);
            DataStream<Long> numbers = new SteppedSource(Long.MAX_VALUE, 1, 10).in(env);
            try (CloseableIterator<Long> results = numbers.collectAsync()) {
                JobClient job = env.executeAsync();
                for (int i = 0; i < wanted; i++) {
                    read.add(results.next());
                }
                long completed = job.getStats().checkpoints().completed();
                Watching.statsWhen(
                        job, stats -> stats.checkpoints().completed() > completed + 2 || stats.lastFailure() != null);
                assertThat(job.getStats().lastFailure()).isNull();
            }
        }
        assertThat(read).isEqualTo(LongStream.range(0, 200).boxed().toList());
    }

    @Test
    void resultsThatAreReadAfterTheJobHasStoppedDoNotComeAgain() throws Exception {
        List<Long> read = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
            StreamExecutionEnvironment env = durable(1).enableCheckpointing(1);
            CloseableIterator<Long> results =
                    new SteppedSource(Long.MAX_VALUE, 1, 10).in(env).collectAsync();
            JobClient job = env.executeAsync();
            read.add(results.next());
            job.stopWithSavepoint(false, location("saved")).get();
            results.forEachRemaining(read::add);
        }
        assertThat(read).isEqualTo(LongStream.range(0, read.size()).boxed().toList());
        assertThat(StoragePath.parse(location("kept"), new Configuration()).list())
                .isNotEmpty()
                .noneMatch(key -> key.endsWith(".schema"));
    }
}
