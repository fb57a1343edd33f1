package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.PipelineOptions;
import dev.headrace.datastream.connector.PushSource;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventTimeTest {
    private static final WatermarkStrategy<Long> ASCENDING =
            WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((time, previous) -> time);

    private final BlockingQueue<Long> watermarks = new LinkedBlockingQueue<>();
    private final BlockingQueue<Long> late = new LinkedBlockingQueue<>();

    private static StreamExecutionEnvironment environment(int parallelism) {
        return StreamExecutionEnvironment.createLocalEnvironment(
                parallelism,
                new Configuration()
                        .set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ofMillis(2))
                        .set(PipelineOptions.WATERMARK_STALL_WARNING, Duration.ofMillis(40)));
    }

    private JobClient watch(DataStream<Long> stream) throws Exception {
        return watch(stream, SharedHandle.of(watermarks), SharedHandle.of(late));
    }

    private static JobClient watch(
            DataStream<Long> stream, SharedHandle<BlockingQueue<Long>> times, SharedHandle<BlockingQueue<Long>> behind)
            throws Exception {
        stream.sinkTo(init -> new SinkWriter<>() {
                    @Override
                    public void write(Long value, Context context) {
                        if (context.timestamp() <= context.currentWatermark()) {
                            behind.get().add(value);
                        }
                    }

                    @Override
                    public void writeWatermark(Watermark watermark) {
                        times.get().add(watermark.getTimestamp());
                    }

                    @Override
                    public void flush(boolean endOfInput) {}

                    @Override
                    public void close() {}
                })
                .setParallelism(1);
        return stream.getExecutionEnvironment().executeAsync();
    }

    private void expectWatermark(long time) throws InterruptedException {
        long seen = watermarks.take();
        while (seen < time) {
            seen = watermarks.take();
        }
        assertThat(seen).isEqualTo(time);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void timeFollowsTheSlowestSplitAndIgnoresSubtasksWithNone(int parallelism) throws Exception {
        ScriptedSource source = new ScriptedSource(2);
        try (JobClient job = watch(environment(parallelism).fromSource(source, ASCENDING, "orders"))) {
            source.split(0).push(500L);
            source.split(1).push(100L);
            expectWatermark(99);
            source.split(1).push(900L);
            expectWatermark(499);
            source.split(0).close();
            expectWatermark(899);
            job.drain().get();
            expectWatermark(Long.MAX_VALUE);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void anEmptySplitIsLoggedWithTheCure(int parallelism) throws Exception {
        ScriptedSource source = new ScriptedSource(3);
        source.split(0).push(500L);
        source.split(2).push(500L);
        try (CapturedLog log = new CapturedLog();
                JobClient job = watch(environment(parallelism).fromSource(source, ASCENDING, "orders"))) {
            assertThat(log.await("split orders-1 (no watermark yet)")).contains("Source: orders", "withIdleness");
            assertThat(watermarks).isEmpty();
            assertThat(job.getJobExecutionResult()).isNotDone();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void idlenessLetsTimePassAnEmptySplit(int parallelism) throws Exception {
        ScriptedSource source = new ScriptedSource(3);
        source.split(0).push(500L);
        source.split(2).push(500L);
        WatermarkStrategy<Long> strategy = ASCENDING.withIdleness(Duration.ofMillis(20));
        try (JobClient job = watch(environment(parallelism).fromSource(source, strategy, "orders"))) {
            expectWatermark(499);
            source.split(1).push(700L);
            expectWatermark(699);
            assertThat(job.getJobExecutionResult()).isNotDone();
        }
    }

    @Test
    void idlenessWorksAfterTheSourceToo() throws Exception {
        PushSource<Long> source = new PushSource<>(Long.class);
        source.push(500L);
        try (JobClient job = watch(environment(3)
                .fromSource(source, WatermarkStrategy.noWatermarks(), "orders")
                .global()
                .map(time -> time)
                .assignTimestampsAndWatermarks(ASCENDING.withIdleness(Duration.ofMillis(20))))) {
            expectWatermark(499);
            assertThat(job.getJobExecutionResult()).isNotDone();
        }
    }

    @Test
    void backPressureMakesNoSplitIdle() throws Exception {
        ScriptedSource source = new ScriptedSource(6);
        for (int split = 0; split < 6; split++) {
            for (int i = 0; i < 3; i++) {
                source.split(split).push(1000L * split + i);
            }
            source.split(split).close();
        }
        watch(environment(1)
                        .fromSource(source, ASCENDING.withIdleness(Duration.ofMillis(1)), "orders")
                        .map(time -> {
                            Thread.sleep(8);
                            return time;
                        }))
                .getJobExecutionResult()
                .get();
        assertThat(late).isEmpty();
    }

    @Test
    void anAlignedSourcePausesUntilTheSlowestCatchesUpOrEnds() throws Exception {
        StreamExecutionEnvironment env = environment(1);
        WatermarkStrategy<Long> aligned =
                ASCENDING.withWatermarkAlignment("shop", Duration.ofMillis(100), Duration.ofMillis(2));
        PushSource<Long> slow = new PushSource<>(Long.class);
        PushSource<Long> fast = new PushSource<>(Types.LONG, 1);
        slow.push(1L);
        DataStream<Long> both = env.fromSource(slow, aligned, "slow").union(env.fromSource(fast, aligned, "fast"));
        try (JobClient job = watch(both)) {
            long next = pushUntilPaused(fast, 1000);
            slow.push(next);
            fast.push(next);
            fast.push(next);
            next = pushUntilPaused(fast, next + 1000);
            slow.close();
            fast.push(next);
            fast.push(next);
            job.drain().get();
            assertThat(late).isEmpty();
        }
    }

    /** Never returns if the source does not pause. */
    private static long pushUntilPaused(PushSource<Long> source, long time) throws InterruptedException {
        while (source.offer(time, Duration.ofMillis(100))) {
            Thread.sleep(1);
        }
        return time;
    }

    @Test
    void ingestionTimeFollowsTheClockWithNoRecords() throws Exception {
        PushSource<Long> source = new PushSource<>(Long.class);
        try (JobClient job = watch(environment(1).fromSource(source, WatermarkStrategy.forIngestionTime(), "orders"))) {
            for (int round = 0; round < 5; round++) {
                long now = System.currentTimeMillis();
                source.push(0L);
                long seen = watermarks.take();
                while (seen < now) {
                    seen = watermarks.take();
                }
                assertThat(seen).isLessThan(System.currentTimeMillis());
            }
            job.drain().get();
            assertThat(late).isEmpty();
        }
    }
}
