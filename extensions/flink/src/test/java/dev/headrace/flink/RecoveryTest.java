package dev.headrace.flink;

import static dev.headrace.flink.TestCluster.await;
import static dev.headrace.flink.TestCluster.embedded;
import static dev.headrace.flink.TestCluster.onFlink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.process.KeyedBroadcastProcessFunction;
import dev.headrace.datastream.state.CheckpointListener;
import dev.headrace.datastream.state.CheckpointedFunction;
import dev.headrace.datastream.state.FunctionInitializationContext;
import dev.headrace.datastream.state.FunctionSnapshotContext;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.files.sink.FileSink;
import dev.headrace.files.sink.SimpleStringEncoder;
import dev.headrace.types.Types;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Failover, savepoints and rescaling on Flink must leave the output of an undisturbed embedded run. */
@Tag("slow")
class RecoveryTest {
    private static final String FROM = "execution.state-recovery.path";
    private static final long RECORDS = 30_000;
    private static final MapStateDescriptor<String, Long> RULES =
            new MapStateDescriptor<>("rules", Types.STRING, Types.LONG);
    private static final AtomicBoolean FAIL = new AtomicBoolean();
    private static final AtomicInteger RULES_SEEN = new AtomicInteger();
    private static final AtomicLong LATEST_CHECKPOINT = new AtomicLong();
    private static final AtomicLong LATEST_COMPLETE = new AtomicLong();
    private static final Set<Long> RESTORED_IDS = ConcurrentHashMap.newKeySet();

    @TempDir
    Path folder;

    @BeforeEach
    void reset() {
        FAIL.set(false);
        RULES_SEEN.set(0);
        LATEST_CHECKPOINT.set(0);
        LATEST_COMPLETE.set(0);
        RESTORED_IDS.clear();
    }

    @AfterAll
    static void stopFlink() throws Exception {
        TestCluster.stop();
    }

    /** Windows, a rolling sum, timers and operator state, with no uids. An edit adds a step that has no state. */
    private JobClient start(StreamExecutionEnvironment env, Tap tap, String output, boolean edited) throws Exception {
        DataStream<Long> numbers = edited ? tap.in(env).filter(number -> true) : tap.in(env);
        DataStream<Long> passed = numbers.map(new Failing());
        DataStream<String> windows = passed.keyBy(number -> number % 101)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(7)))
                .reduce(Long::sum)
                .map(sum -> "window " + sum);
        DataStream<String> counts = passed.map(number -> 1L)
                .keyBy(one -> "all")
                .reduce(Long::sum)
                .filter(count -> count % 1000 == 0)
                .map(count -> "count " + count);
        windows.union(counts).sinkTo(sink(output));
        passed.map(number -> "copy " + number).sinkTo(sink(output + "/copies"));
        return env.executeAsync();
    }

    private FileSink<String> sink(String output) {
        return FileSink.forRowFormat(folder.resolve(output), new SimpleStringEncoder<String>())
                .build();
    }

    private void assertUndisturbed(JobClient job, Tap tap) throws Exception {
        tap.openFully();
        job.getJobExecutionResult().get();
        start(embedded(2), tap, "expected", false).getJobExecutionResult().get();
        List<String> expected = Committed.lines(folder.resolve("expected"));
        assertThat(expected).hasSize((int) RECORDS + 30 + 5 * 101);
        assertThat(Committed.lines(folder.resolve("out"))).isEqualTo(expected);
    }

    private String stop(JobClient job) throws Exception {
        return job.stopWithSavepoint(false, folder.resolve("savepoints").toString())
                .get();
    }

    private static void awaitNewCheckpoint() throws Exception {
        long begun = LATEST_CHECKPOINT.get();
        await(() -> LATEST_COMPLETE.get() > begun + 1);
    }

    /** One subtask of the source has no split, and finishes at once. */
    @Test
    void failoverKeepsOutputExact() throws Exception {
        Tap tap = Tap.of(2, RECORDS).openTo(10_000);
        JobClient job =
                start(onFlink(3, "restart-strategy.type", "fixed-delay").enableCheckpointing(100), tap, "out", false);
        tap.awaitRead(10_000);
        awaitNewCheckpoint();
        FAIL.set(true);
        assertUndisturbed(job, tap);
        assertThat(FAIL).isFalse();
        assertThat(RESTORED_IDS).hasSize(1);
    }

    @Test
    void savepointsSurviveRescalingAndAnEdit() throws Exception {
        Tap tap = Tap.of(4, RECORDS).openTo(9_000);
        JobClient first = start(onFlink(1), tap, "out", false);
        tap.awaitRead(9_000);
        JobClient second = start(onFlink(3, FROM, stop(first)), tap, "out", true);
        tap.openTo(20_000).awaitRead(15_000);
        JobClient third = start(onFlink(2, FROM, stop(second)), tap, "out", false);
        assertUndisturbed(third, tap);
        assertThat(tap.read()).isEqualTo(2 * RECORDS);
    }

    @Test
    void twinsThatChangePlacesAreRefused() throws Exception {
        Tap tap = Tap.of(2, RECORDS).openTo(100);
        JobClient first = sumBy(onFlink(2), tap, 3, 5);
        tap.awaitRead(100);
        String savepoint = stop(first);
        assertThatThrownBy(() -> sumBy(onFlink(2, FROM, savepoint), tap, 5, 3)
                        .getJobExecutionResult()
                        .get())
                .hasStackTraceContaining("changed places");
    }

    private static JobClient sumBy(StreamExecutionEnvironment env, Tap tap, int... moduli) throws Exception {
        DataStream<Long> numbers = tap.in(env);
        for (int modulus : moduli) {
            numbers.keyBy(number -> number % modulus).reduce(Long::sum).sinkTo(new DiscardingSink<>());
        }
        return env.executeAsync();
    }

    /** The third subtask of the source finishes, and so has nothing of its own in Flink's savepoint. */
    @Test
    void growsFromAnEmbeddedSavepoint() throws Exception {
        Tap tap = Tap.of(2, RECORDS).openTo(9_000);
        JobClient small = start(embedded(1).enableCheckpointing(5), tap, "out", false);
        tap.awaitRead(9_000);
        await(() -> LATEST_COMPLETE.get() > 20);
        String savepoint = stop(small);
        long embeddedId = LATEST_CHECKPOINT.getAndSet(0);

        StreamExecutionEnvironment env = onFlink(3, FROM, savepoint, "restart-strategy.type", "fixed-delay");
        JobClient grown = start(env.enableCheckpointing(100), tap, "out", true);
        tap.openTo(12_000).awaitRead(12_000);
        await(() -> LATEST_CHECKPOINT.get() > 0);
        awaitNewCheckpoint();
        FAIL.set(true);
        tap.openTo(20_000);
        await(() -> RESTORED_IDS.size() == 2);
        awaitNewCheckpoint();
        TestCluster.awaitFinishedSubtask(grown);
        assertUndisturbed(start(onFlink(3, FROM, stop(grown)), tap, "out", true), tap);
        assertThat(RESTORED_IDS).hasSize(3).contains(embeddedId).allMatch(id -> id >= embeddedId);
    }

    /** The rules have finished, so after the restore their task does not run, and their state must be there. */
    @Test
    void restoresBroadcastStateAndEventTimeAfterAnInputHasEnded() throws Exception {
        Tap tap = Tap.of(2, 100).openTo(0);
        JobClient first = startRules(onFlink(2).enableCheckpointing(50), tap);
        await(() -> RULES_SEEN.get() == 2);
        TestCluster.awaitFinishedSubtask(first);
        JobClient second = startRules(onFlink(3, FROM, stop(first)), tap);
        tap.openFully();
        second.getJobExecutionResult().get();
        assertThat(Committed.lines(folder.resolve("out")))
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, 100).mapToObj(time -> "" + 7 * time).toList());
        assertThat(RULES_SEEN).hasValue(2);
    }

    private JobClient startRules(StreamExecutionEnvironment env, Tap tap) throws Exception {
        tap.in(env)
                .keyBy(number -> number)
                .connect(env.fromData(7L).broadcast(RULES))
                .process(new Multiplying())
                .sinkTo(sink("out"));
        return env.executeAsync();
    }

    @Test
    void aSavepointWaitsForTasksToStartAndNothingIsEmittedAfterTheLast() throws Exception {
        Tap tap = Tap.of(1, 100).openTo(1);
        JobClient first = startTicking(onFlink(1), tap);
        tap.awaitRead(1);
        CompletableFuture<String> early = first.triggerSavepoint(folder.toString());
        // Only makes it likely that Flink has refused once.
        Thread.sleep(300);
        Ticking.MAY_OPEN.countDown();
        early.get();
        await(() -> !Ticking.TICKS.isEmpty());

        String savepoint = stop(first);
        int before = Ticking.TICKS.size();
        JobClient second = startTicking(onFlink(1, FROM, savepoint), tap);
        await(() -> Ticking.TICKS.size() > before);
        second.close();

        assertThat(Ticking.TICKS).doesNotHaveDuplicates();
    }

    private static JobClient startTicking(StreamExecutionEnvironment env, Tap tap) throws Exception {
        tap.in(env).keyBy(number -> 0L).process(new Ticking());
        return env.executeAsync();
    }

    @Test
    void refusesARestartThatWouldRepeatRecords() throws Exception {
        StreamExecutionEnvironment env = onFlink(1, "restart-strategy.type", "fixed-delay");
        Source<Long, ?> once = Source.of(Types.LONG, out -> {
            out.collect(15_000L);
            Thread.sleep(Long.MAX_VALUE);
        });
        FAIL.set(true);
        env.fromSource(once, WatermarkStrategy.noWatermarks(), "Once")
                .rebalance()
                .map(new Failing());
        assertThatThrownBy(env::execute)
                .isInstanceOf(JobExecutionException.class)
                .hasMessageContaining("cannot be restarted")
                .hasMessageContaining("\"Source: Once\" cannot read its records again");
    }

    private static final class Failing implements MapFunction<Long, Long>, CheckpointedFunction, CheckpointListener {
        private static final long serialVersionUID = 1L;

        @Override
        public Long map(Long number) {
            if (number == 15_000 && FAIL.getAndSet(false)) {
                throw new IllegalStateException("Asked to fail.");
            }
            return number;
        }

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            ListState<Long> list =
                    context.getOperatorStateStore().getListState(new ListStateDescriptor<>("starts", Types.LONG));
            list.add(1L);
            context.getRestoredCheckpointId().ifPresent(RESTORED_IDS::add);
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) {
            LATEST_CHECKPOINT.accumulateAndGet(context.getCheckpointId(), Math::max);
        }

        @Override
        public void notifyCheckpointComplete(long checkpointId) {
            LATEST_COMPLETE.accumulateAndGet(checkpointId, Math::max);
        }
    }

    private static final class Multiplying extends KeyedBroadcastProcessFunction<Long, Long, Long, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processBroadcastElement(Long factor, Context context, Collector<String> out) throws Exception {
            context.getBroadcastState(RULES).put("factor", factor);
            RULES_SEEN.incrementAndGet();
        }

        @Override
        public void processElement(Long number, ReadOnlyContext context, Collector<String> out) {
            context.timerService().registerEventTimeTimer(number);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<String> out) throws Exception {
            out.collect("" + time * context.getBroadcastState(RULES).get("factor"));
        }
    }
}
