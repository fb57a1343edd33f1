package dev.headrace.datastream;

import static dev.headrace.datastream.Watching.finding;
import static dev.headrace.datastream.Watching.findingsWhen;
import static dev.headrace.datastream.Watching.operator;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.job.Finding;
import dev.headrace.datastream.job.Finding.Kind;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.types.Types;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class DiagnosisTest {
    private static final WatermarkStrategy<Long> OWN_TIME =
            WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((time, none) -> time);

    private final StreamExecutionEnvironment env =
            StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);

    private static SingleOutputStreamOperator<Long> sums(DataStream<Long> times) {
        return times.keyBy(time -> 0)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
                .reduce(Long::sum)
                .name("sums");
    }

    @Test
    void findsTheSlowOperatorWithinItsChain() throws Exception {
        env.fromSequence(1, Long.MAX_VALUE)
                .map(number -> number + 1)
                .startNewChain()
                .map(number -> Watching.block(number))
                .name("slow")
                .map(number -> number - 1)
                .sinkTo(new DiscardingSink<>());

        try (JobClient job = env.executeAsync()) {
            List<Finding> found =
                    findingsWhen(job, finding -> finding.cause().matches("\"slow\".*DiagnosisTest.java:.*"));

            assertThat(found).singleElement().satisfies(slow -> {
                assertThat(slow.kind()).isEqualTo(Kind.BOTTLENECK);
                assertThat(slow.operator())
                        .isEqualTo(operator(job.getStats(), "slow").id());
                assertThat(slow.cure()).contains("parallelism");
            });
        }
    }

    @Test
    void findsAWindowThatIsSlowToFire() throws Exception {
        env.fromData(1L)
                .assignTimestampsAndWatermarks(OWN_TIME)
                .keyBy(time -> 0)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
                .<Long>apply((key, window, times, out) -> out.collect(Watching.block(1L)), Types.LONG)
                .name("slow")
                .sinkTo(new DiscardingSink<>());

        try (JobClient job = env.executeAsync()) {
            assertThat(finding(job, found -> found.cause().contains("DiagnosisTest.java"))
                            .cause())
                    .startsWith("\"slow\" is the bottleneck");
        }
    }

    @Test
    void findsAFunctionThatDoesNotFinishOpening() throws Exception {
        env.fromData(1L).map(new NeverOpen()).name("connecting").sinkTo(new DiscardingSink<>());

        try (JobClient job = env.executeAsync()) {
            assertThat(finding(job, found -> found.cause().contains("connecting"))
                            .cause())
                    .contains("has not finished opening");
        }
    }

    private static final class NeverOpen extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void open(OpenContext context) throws InterruptedException {
            Watching.block(context);
        }

        @Override
        public Long map(Long number) {
            return number;
        }
    }

    @Test
    void tellsAHotKeyFromTooFewSubtasks() throws Exception {
        env.setParallelism(2);
        env.fromData(1L).keyBy(number -> 0).map(Watching::block).name("slow").sinkTo(new DiscardingSink<>());

        try (JobClient job = env.executeAsync()) {
            assertThat(finding(job, found -> found.cure().contains("finer key")).cause())
                    .containsPattern("\"slow\" \\(subtask [12] of 2\\)");
        }
    }

    @Test
    void namesTheSplitThatHoldsEventTimeBack() throws Exception {
        env.setParallelism(2);
        ScriptedSource source = new ScriptedSource(3);
        sums(env.fromSource(source, OWN_TIME, "orders")).sinkTo(new DiscardingSink<>());
        source.split(0).push(200_000L);
        source.split(2).push(300_000L);

        try (JobClient job = env.executeAsync()) {
            Finding quiet = finding(job, found -> found.toString().matches(".*orders-1.*withIdleness.*"));
            assertThat(quiet.kind()).isEqualTo(Kind.EVENT_TIME_HELD_BACK);
            assertThat(quiet.subtask()).isEqualTo(1);
            assertThat(quiet.cause()).contains("split orders-1", "no watermark");

            source.split(1).push(400_000L);
            assertThat(finding(job, found -> found.cause().contains("orders-0")).kind())
                    .isEqualTo(Kind.EVENT_TIME_HELD_BACK);
        }
    }

    @Test
    void missesWatermarksOnlyWhereAWindowNeedsThem() throws Exception {
        sums(env.fromSource(new ScriptedSource(1), WatermarkStrategy.noWatermarks(), "untimed"))
                .sinkTo(new DiscardingSink<>());
        env.fromSource(new ScriptedSource(1), WatermarkStrategy.noWatermarks(), "plain")
                .sinkTo(new DiscardingSink<>());
        sums(env.fromSource(new ScriptedSource(1), WatermarkStrategy.noWatermarks(), "timed later")
                        .assignTimestampsAndWatermarks(OWN_TIME))
                .sinkTo(new DiscardingSink<>());

        try (JobClient job = env.executeAsync()) {
            Watching.statsWhen(
                    job,
                    stats -> stats.chains().stream()
                            .noneMatch(chain -> chain.subtasks().get(0).idle().isZero()));
            List<Finding> found = job.diagnose();

            assertThat(found)
                    .filteredOn(finding -> finding.kind() == Kind.NO_INPUT)
                    .hasSize(3);
            assertThat(found)
                    .filteredOn(finding -> finding.cause().contains("gives no watermarks"))
                    .singleElement()
                    .satisfies(finding -> assertThat(finding.cause()).contains("\"sums\" waits", "untimed"));
        }
    }

    @Test
    void saysWhenRecordsAreDroppedAsLate() throws Exception {
        ScriptedSource source = new ScriptedSource(1);
        sums(env.fromSource(source, OWN_TIME, "orders")).sinkTo(new DiscardingSink<>());
        source.split(0).push(9_000L);

        try (CapturedLog log = new CapturedLog();
                JobClient job = env.executeAsync()) {
            Watching.statsWhen(
                    job,
                    stats -> operator(stats, "sums")
                            .subtasks()
                            .get(0)
                            .watermark()
                            .isPresent());
            source.split(0).push(1L);
            log.await("late record");

            assertThat(finding(job, found -> found.kind() == Kind.LATE_RECORDS).cause())
                    .contains("\"sums\"", "1 so far");
        }
    }

    @Test
    void namesTheSinkThatWaitsForACheckpointUntilItHasCommitted(@TempDir Path folder) throws Exception {
        env.enableCheckpointing(Duration.ofHours(1).toMillis());
        PushSource<String> lines = new PushSource<>(String.class);
        Ledger ledger = new Ledger();
        DataStream<String> all = env.fromSource(lines, WatermarkStrategy.noWatermarks(), "lines");
        all.sinkTo(ledger.sink()).name("ledger");
        all.filter(String::isEmpty).sinkTo(new Ledger().sink()).name("unused");
        all.sinkTo(new DiscardingSink<>());
        lines.push("one");

        try (JobClient job = env.executeAsync()) {
            assertThat(findingsWhen(job, found -> found.kind() == Kind.AWAITING_CHECKPOINT))
                    .filteredOn(found -> found.kind() == Kind.AWAITING_CHECKPOINT)
                    .singleElement()
                    .satisfies(found -> assertThat(found.toString()).contains("\"ledger\"", "every 1 h", "shorten"));

            job.triggerSavepoint(folder.toString()).get();
            ledger.awaitLines();
            assertThat(job.diagnose()).noneMatch(found -> found.kind() == Kind.AWAITING_CHECKPOINT);
        }
    }

    @Test
    void saysWhenASinkWaitsForCheckpointsThatAreNeverTaken() throws Exception {
        PushSource<String> lines = new PushSource<>(String.class);
        env.fromSource(lines, WatermarkStrategy.noWatermarks(), "lines").sinkTo(new Ledger().sink());
        lines.push("one");

        try (JobClient job = env.executeAsync()) {
            assertThat(finding(job, found -> found.kind() == Kind.AWAITING_CHECKPOINT)
                            .toString())
                    .contains("takes none", "enableCheckpointing");
        }
    }

    @Test
    void missesWatermarksForTimersButNotForOneAtTheEndOfTheInput() throws Exception {
        for (long time : List.of(5L, Long.MAX_VALUE)) {
            ScriptedSource source = new ScriptedSource(1);
            source.split(0).push(time);
            env.fromSource(source, WatermarkStrategy.noWatermarks(), "until " + time)
                    .keyBy(any -> 0)
                    .process(new SetTimer())
                    .name("timers")
                    .sinkTo(new DiscardingSink<>());
        }

        try (JobClient job = env.executeAsync()) {
            Watching.statsWhen(job, stats -> stats.recordsRead() == 2);
            assertThat(findingsWhen(job, found -> found.kind() == Kind.EVENT_TIME_HELD_BACK))
                    .filteredOn(found -> found.kind() == Kind.EVENT_TIME_HELD_BACK)
                    .singleElement()
                    .satisfies(found -> assertThat(found.cause()).contains("\"timers\" waits", "until 5"));
        }
    }

    private static final class SetTimer extends KeyedProcessFunction<Integer, Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Long time, Context context, Collector<Long> out) {
            context.timerService().registerEventTimeTimer(time);
        }
    }

    @Test
    void saysWhenAllSplitsAreIdle() throws Exception {
        sums(env.fromSource(new ScriptedSource(2), OWN_TIME.withIdleness(Duration.ofMillis(1)), "orders"))
                .sinkTo(new DiscardingSink<>());

        try (JobClient job = env.executeAsync()) {
            assertThat(finding(job, found -> found.cause().contains("is idle")).toString())
                    .contains("all input of \"Source: orders\"", "ProcessingTimeoutTrigger");
        }
    }

    @Test
    void saysWhenSplitsWaitToBeOpened() throws Exception {
        sums(env.fromSource(new ScriptedSource(3).inTurn(), OWN_TIME, "orders")).sinkTo(new DiscardingSink<>());

        try (JobClient job = env.executeAsync()) {
            assertThat(finding(job, found -> found.cause().contains("its last split"))
                            .cause())
                    .contains("\"Source: orders\"", "2 away");
        }
    }

    @Test
    @Tag("slow")
    void saysWhenPeriodicWatermarksAreSwitchedOff() throws Exception {
        env.getConfig().setAutoWatermarkInterval(0);
        ScriptedSource source = new ScriptedSource(1);
        source.split(0).push(9_000L);
        sums(env.fromSource(source, OWN_TIME, "orders")).sinkTo(new DiscardingSink<>());

        try (JobClient job = env.executeAsync()) {
            assertThat(finding(job, found -> found.kind() == Kind.EVENT_TIME_HELD_BACK)
                            .cure())
                    .contains("setAutoWatermarkInterval");
        }
    }

    /** A line for a sink that commits, and a record that stops the job's other half and so all checkpoints. */
    private record Jam(PushSource<String> lines, PushSource<String> stoppers) {
        static Jam in(StreamExecutionEnvironment env) {
            Jam jam = new Jam(new PushSource<>(String.class), new PushSource<>(String.class));
            env.fromSource(jam.lines, WatermarkStrategy.noWatermarks(), "lines").sinkTo(new Ledger().sink());
            env.fromSource(jam.stoppers, WatermarkStrategy.noWatermarks(), "stoppers")
                    .map(stopper -> Watching.block(stopper))
                    .sinkTo(new DiscardingSink<>());
            return jam;
        }

        /** Lines keep coming, since a checkpoint that was under way may still commit the first. */
        Finding findingWith(JobClient job, String text) throws InterruptedException {
            stoppers.push("stop");
            while (true) {
                lines.push("line");
                for (Finding found : job.diagnose()) {
                    if (found.cause().contains(text)) {
                        return found;
                    }
                }
                Thread.sleep(2);
            }
        }
    }

    @Test
    void saysWhenCheckpointsFailAfterSomeHaveCompleted() throws Exception {
        env.enableCheckpointing(20);
        env.getCheckpointConfig().setCheckpointTimeout(1000);
        env.getCheckpointConfig().setTolerableCheckpointFailureNumber(Integer.MAX_VALUE);
        Jam jam = Jam.in(env);

        try (CapturedLog log = new CapturedLog();
                JobClient job = env.executeAsync()) {
            Watching.statsWhen(job, stats -> stats.checkpoints().completed() > 0);
            assertThat(jam.findingWith(job, "the last one failed").cure()).contains("took over 1000 ms");
            log.await("took over 1000 ms");
        }
    }

    @Test
    @Tag("slow")
    void saysWhenACheckpointIsStuck() throws Exception {
        env.enableCheckpointing(20);
        Jam jam = Jam.in(env);

        try (JobClient job = env.executeAsync()) {
            assertThat(jam.findingWith(job, "has been under way").kind()).isEqualTo(Kind.AWAITING_CHECKPOINT);
        }
    }

    @Test
    void doesNotTakeAFailedSavepointForFailingCheckpoints(@TempDir Path folder) throws Exception {
        env.enableCheckpointing(Duration.ofHours(1).toMillis());
        Jam jam = Jam.in(env);
        jam.lines().push("one");
        Path taken = Files.createFile(folder.resolve("taken"));

        try (JobClient job = env.executeAsync()) {
            assertThatThrownBy(() -> job.triggerSavepoint(taken.toString()).get())
                    .hasMessageContaining("taken");

            assertThat(finding(job, found -> found.kind() == Kind.AWAITING_CHECKPOINT)
                            .cause())
                    .contains("every 1 h");
        }
    }
}
