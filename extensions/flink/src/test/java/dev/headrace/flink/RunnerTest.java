package dev.headrace.flink;

import static dev.headrace.flink.TestCluster.METRICS;
import static dev.headrace.flink.TestCluster.await;
import static dev.headrace.flink.TestCluster.embedded;
import static dev.headrace.flink.TestCluster.onFlink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobCancellationException;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.JobExecutionException;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.process.BroadcastProcessFunction;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.types.Types;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.LongStream;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RunnerTest {
    private static final Queue<Object> SEEN = new ConcurrentLinkedQueue<>();
    private static final MapStateDescriptor<Long, Long> RULES =
            new MapStateDescriptor<>("rules", Types.LONG, Types.LONG);

    @BeforeEach
    void reset() {
        SEEN.clear();
    }

    @AfterAll
    static void stopFlink() throws Exception {
        TestCluster.stop();
    }

    private static Sink<Long> seen() {
        return Sink.of(number -> SEEN.add(number));
    }

    private static SingleOutputStreamOperator<Long> sumsOfTens(DataStream<Long> numbers) {
        return numbers.keyBy(number -> 0)
                .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                .reduce(Long::sum);
    }

    @Test
    void startsALocalFlinkWhenItHasNoAddress() throws Exception {
        StreamExecutionEnvironment env = embedded(2, "headrace.runner", "flink");
        // Too wide for the network memory that a local Flink has by default.
        env.fromSequence(0, 99).setParallelism(48).rebalance().sinkTo(seen()).setParallelism(48);
        DataStream<String> threads = env.fromSequence(1, 2)
                .map(number -> number)
                .slotSharingGroup("apart")
                .map(number -> Thread.currentThread().getThreadGroup().getName());
        assertThat(threads.executeAndCollect(9)).containsExactly("Flink Task Threads", "Flink Task Threads");
        assertThat(SEEN).hasSize(100);
    }

    /** Two branches of one chain have different watermarks, which one Flink operator could not have. */
    @Test
    void givesTheEmbeddedResultsInBothModes() throws Exception {
        for (String mode : List.of("STREAMING", "BATCH")) {
            List<List<Object>> expected = resultsOf(embedded(3, "execution.runtime-mode", mode));
            assertThat(expected).noneMatch(List::isEmpty);
            assertThat(resultsOf(onFlink(3, "execution.runtime-mode", mode))).isEqualTo(expected);
        }
    }

    private static List<List<Object>> resultsOf(StreamExecutionEnvironment env) throws Exception {
        DataStream<Long> times = env.fromData(1L, 2L, 25L, 3L, 40L, 12L, 41L);
        OutputTag<Long> late = new OutputTag<>("late", Types.LONG);
        SingleOutputStreamOperator<Long> strict = times.assignTimestampsAndWatermarks(afterEach(0))
                .keyBy(number -> 0)
                .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                .sideOutputLateData(late)
                .reduce(Long::sum);
        List<CloseableIterator<?>> streams = List.of(
                strict.union(strict.getSideOutput(late).map(number -> -number)).collectAsync(),
                sumsOfTens(times.assignTimestampsAndWatermarks(afterEach(25))).collectAsync(),
                env.fromSequence(0, 3)
                        .rebalance()
                        .map(size -> size == 0 ? null : "x".repeat(size.intValue() * 1_000_000))
                        .returns(Types.STRING)
                        .collectAsync());
        JobExecutionResult result = env.execute();
        List<List<Object>> results = new ArrayList<>(List.of(List.of(result.getLateRecordCount())));
        for (CloseableIterator<?> stream : streams) {
            List<String> values = new ArrayList<>();
            stream.forEachRemaining(
                    value -> values.add(value instanceof String text ? "#" + text.length() : "" + value));
            results.add(List.copyOf(values.stream().sorted().toList()));
        }
        return results;
    }

    private static WatermarkStrategy<Long> afterEach(long lag) {
        return WatermarkStrategy.<Long>forGenerator(context -> new WatermarkGenerator<>() {
                    @Override
                    public void onEvent(Long event, long timestamp, WatermarkOutput output) {
                        output.emitWatermark(new Watermark(timestamp - lag - 1));
                    }

                    @Override
                    public void onPeriodicEmit(WatermarkOutput output) {}
                })
                .withTimestampAssigner((time, earlier) -> time);
    }

    @Test
    void readsBroadcastsFirstInBatchMode() throws Exception {
        StreamExecutionEnvironment env = onFlink(2, "execution.runtime-mode", "BATCH");
        DataStream<Long> numbers = env.fromSequence(1, 20_000);
        DataStream<Long> unknown = numbers.connect(numbers.broadcast(RULES))
                .process(new BroadcastProcessFunction<Long, Long, Long>() {
                    @Override
                    public void processBroadcastElement(Long rule, Context context, Collector<Long> out)
                            throws Exception {
                        context.getBroadcastState(RULES).put(rule, rule);
                    }

                    @Override
                    public void processElement(Long number, ReadOnlyContext context, Collector<Long> out)
                            throws Exception {
                        out.collect(context.getBroadcastState(RULES).get(20_001 - number));
                    }
                });
        assertThat(unknown.keyBy(number -> 0).reduce(Long::sum).executeAndCollect(9))
                .containsExactly(20_000L * 20_001 / 2);
    }

    @Test
    void anIdleInputHoldsNoWindowBackAndDrainingFiresTheRest(@TempDir Path savepoints) throws Exception {
        StreamExecutionEnvironment env = onFlink(
                2, "execution.checkpointing.savepoint-dir", savepoints.toUri().toString());
        Tap flowing = Tap.of(1, 100).openTo(25);
        DataStream<Long> silent =
                env.fromSource(Tap.of(2, 100), Tap.timed().withIdleness(Duration.ofMillis(1)), "Silent");
        sumsOfTens(flowing.in(env).union(silent)).sinkTo(seen());
        JobClient job = env.executeAsync("idle");
        await(() -> SEEN.size() == 2);
        assertThat(job.getJobStatus().get()).isEqualTo(JobStatus.RUNNING);
        await(() -> METRICS.entrySet().stream()
                .anyMatch(metric -> metric.getKey().matches("idle\\.Source: Tap\\..*\\.currentInputWatermark")
                        && ((Gauge<?>) metric.getValue()).getValue().equals(23L)));
        TestCluster.awaitFinishedSubtask(job);
        job.drain().get();
        assertThat(SEEN).containsExactly(45L, 145L, 110L);
        assertThat(job.getJobStatus().get()).isEqualTo(JobStatus.FINISHED);
    }

    @Test
    void dealsOutDiscoveredSplitsAndShowsMetricsAndAccumulatorsWhileItRuns() throws Exception {
        StreamExecutionEnvironment env = onFlink(2);
        Tap tap = Tap.of(5, 5).discovering().openTo(1);
        tap.in(env).map(new Counting()).name("Counting").sinkTo(seen());
        JobClient job = env.executeAsync("metered");
        await(() -> SEEN.size() == 1);
        tap.openFully();
        await(() -> Long.valueOf(10).equals(job.getAccumulators().get().get("total")));
        assertThat(SEEN).containsExactlyInAnyOrder(0L, 1L, 2L, 3L, 4L);
        assertThat(((Counter) METRICS.get("metered.Counting.0.shop.harbour.seen")).getCount())
                .isEqualTo(3);
        assertThat(((Gauge<?>) METRICS.get("metered.Counting.1.answer")).getValue())
                .isEqualTo(42);
        job.close();
        assertThat(job.getJobStatus().get()).isEqualTo(JobStatus.CANCELED);
        assertThatThrownBy(job.getJobExecutionResult()::get).hasCauseInstanceOf(JobCancellationException.class);
    }

    /** The fast source pauses between two turns, so it may overshoot by one. */
    @Test
    void alignsWatermarksAcrossTasks() throws Exception {
        StreamExecutionEnvironment env = onFlink(1);
        WatermarkStrategy<Long> paced =
                afterEach(0).withWatermarkAlignment("pace", Duration.ofMillis(100), Duration.ofMillis(10));
        Tap slow = Tap.of(1, 1000).openTo(10);
        Tap fast = Tap.of(1, 10_000_000).openTo(10);
        env.fromSource(slow, paced, "Slow")
                .union(env.fromSource(fast, paced, "Fast"))
                .filter(number -> false);
        try (JobClient job = env.executeAsync()) {
            slow.awaitRead(10);
            fast.awaitRead(10);
            fast.openFully().awaitRead(100);
            Thread.sleep(500);
            assertThat(fast.read()).isLessThan(3_000);
            slow.openFully();
            fast.awaitRead(10_000);
            assertThat(job.getJobStatus().get()).isEqualTo(JobStatus.RUNNING);
        }
    }

    @Test
    void alignsFromTheFirstSplitOn() throws Exception {
        StreamExecutionEnvironment env = onFlink(1);
        Tap tap = Tap.of(1, 100_000).openFully();
        env.fromSource(
                        tap,
                        afterEach(0).withWatermarkAlignment("pace", Duration.ofMillis(1), Duration.ofDays(1)),
                        "Tap")
                .filter(number -> false);

        JobClient job = env.executeAsync();
        tap.awaitRead(1);
        job.close();

        assertThat(tap.read()).isLessThan(3_000);
    }

    @Test
    void usesFlinksOwnSourcesAndSinks() throws Exception {
        StreamExecutionEnvironment env = onFlink(2);
        var numbers = FlinkConnectors.source(new NumberSequenceSource(0, 99), Types.LONG);
        sumsOfTens(env.fromSource(numbers, Tap.timed(), "Numbers"))
                .sinkTo(FlinkConnectors.sink(context -> new NotingWriter()));
        env.execute();
        assertThat(SEEN)
                .containsExactlyElementsOf(LongStream.range(0, 10)
                        .mapToObj(ten -> (100 * ten + 45) + " at " + (10 * ten + 9))
                        .toList());
    }

    @Test
    void namesTheOperatorThatFailed() throws Exception {
        StreamExecutionEnvironment env = onFlink(1);
        DataStream<Long> quotients = env.fromSequence(0, 9)
                .keyBy(number -> number)
                .map(number -> 1 / number)
                .name("Divide");
        assertThatThrownBy(() -> quotients.executeAndCollect(99))
                .isInstanceOf(JobExecutionException.class)
                .hasMessageStartingWith("Operator \"Divide\" (subtask 1 of 1) failed")
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    private static final class NotingWriter implements SinkWriter<Long> {
        @Override
        public void write(Long sum, SinkWriter.Context record) {
            SEEN.add(sum + " at " + record.timestamp());
        }

        @Override
        public void flush(boolean endOfInput) {}

        @Override
        public void close() {}
    }

    private static final class Counting extends RichMapFunction<Long, Long> {
        private static final long serialVersionUID = 1L;

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().getMetricGroup().gauge("answer", () -> 42);
        }

        @Override
        public Long map(Long number) {
            getRuntimeContext()
                    .getMetricGroup()
                    .addGroup("shop", "harbour")
                    .counter("seen")
                    .inc();
            getRuntimeContext().getLongCounter("total").add(number);
            return number;
        }
    }
}
