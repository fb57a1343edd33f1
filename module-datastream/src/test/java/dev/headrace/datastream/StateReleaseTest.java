package dev.headrace.datastream;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.windowing.CountTrigger;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A job over ever-new keys. First it holds the watermark back, so that its tables grow; then it runs on with time
 * moving. Just before its input ends, the live heap must be back where it began.
 */
@SuppressWarnings({"serial", "SameNameButDifferent"})
class StateReleaseTest {
    private static final long BURST = 450_000;
    private static final long RECORDS = 900_000;
    // Five bytes a key, and well above the megabyte or two by which a collector's account of the heap wanders.
    private static final long SLACK_BYTES = 5 * RECORDS;
    private static final Map<Long, Long> HEAP_BY_RECORD = new ConcurrentHashMap<>();

    enum Job {
        TUMBLING,
        LENIENT,
        SLICED,
        OVERLAPPING,
        SESSIONS,
        TRIGGERED,
        MERGING,
        TIMERS,
        JOIN
    }

    @ParameterizedTest
    @EnumSource(Job.class)
    @Tag("slow")
    void theHeapStaysFlat(Job job) throws Exception {
        StreamExecutionEnvironment env = Play.environment(1);
        KeyedStream<Long, Long> keyed = env.fromSequence(0, RECORDS)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Long>forGenerator(context -> new AfterBurst())
                        .withTimestampAssigner((n, previous) -> n / 100))
                .keyBy(n -> n);
        DataStream<Long> results = define(job, keyed);
        results.sinkTo(new DiscardingSink<>());
        if (job == Job.JOIN) {
            // The join has a thread of its own, and must be measured there.
            results.filter(StateReleaseTest::measure);
        } else {
            keyed.filter(StateReleaseTest::measure);
        }
        HEAP_BY_RECORD.clear();

        env.execute();

        long start = HEAP_BY_RECORD.get(0L);
        assertThat(HEAP_BY_RECORD.get(BURST) - start).as("at the peak").isGreaterThan(3 * SLACK_BYTES);
        assertThat(HEAP_BY_RECORD.get(RECORDS) - start)
                .as("at the end")
                .isLessThan(job == Job.JOIN ? 3 * SLACK_BYTES : SLACK_BYTES);
    }

    private static DataStream<Long> define(Job job, KeyedStream<Long, Long> keyed) {
        SlidingEventTimeWindows sliding = SlidingEventTimeWindows.of(ofMillis(10), ofMillis(5));
        EventTimeSessionWindows sessions = EventTimeSessionWindows.withGap(ofMillis(5));
        return switch (job) {
            case TUMBLING ->
                keyed.window(TumblingEventTimeWindows.of(ofMillis(10))).sum(0);
            case LENIENT ->
                keyed.window(TumblingEventTimeWindows.of(ofMillis(10)))
                        .allowedLateness(ofMillis(3))
                        .sum(0);
            case SLICED -> keyed.window(sliding).sum(0);
            case OVERLAPPING -> keyed.window(sliding).reduce(Long::sum);
            case SESSIONS -> keyed.window(sessions).sum(0);
            case TRIGGERED ->
                keyed.window(sliding)
                        .trigger(CountTrigger.of(2))
                        .allowedLateness(ofMillis(3))
                        .sum(0);
            case MERGING -> keyed.window(sessions).allowedLateness(ofMillis(3)).sum(0);
            case TIMERS -> keyed.process(new Forgetful());
            case JOIN ->
                keyed.intervalJoin(keyed)
                        .between(ofMillis(-5), ofMillis(5))
                        .process(new ProcessJoinFunction<Long, Long, Long>() {
                            @Override
                            public void processElement(Long left, Long right, Context context, Collector<Long> out) {
                                out.collect(left);
                            }
                        });
        };
    }

    private static boolean measure(long record) {
        if (record == 0 || record == BURST || record == RECORDS) {
            // What other threads allocate after a collection can only add to the figure, so the least counts.
            // The serial collector leaves up to a twentieth of the heap dead, except in every fourth full collection.
            for (int tries = record == BURST ? 1 : 4; tries > 0; tries--) {
                System.gc();
                HEAP_BY_RECORD.merge(
                        record,
                        Runtime.getRuntime().totalMemory()
                                - Runtime.getRuntime().freeMemory(),
                        Math::min);
            }
        }
        return false;
    }

    private static final class AfterBurst implements WatermarkGenerator<Long> {
        @Override
        public void onEvent(Long number, long timestamp, WatermarkOutput output) {
            if (number > BURST && number % 100 == 0) {
                output.emitWatermark(new Watermark(timestamp - 1));
            }
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {}
    }

    /** Clears its state by a timer, and deletes a second timer, which has a time of its own far ahead. */
    private static final class Forgetful extends KeyedProcessFunction<Long, Long, Long> {
        private static final long FAR = 1L << 40;
        private transient ListState<Long> seen;

        @Override
        public void open(OpenContext context) {
            seen = getRuntimeContext().getListState(new ListStateDescriptor<>("seen", Long.class));
        }

        @Override
        public void processElement(Long number, Context context, Collector<Long> out) throws Exception {
            seen.add(number);
            context.timerService().registerEventTimeTimer(context.timestamp() + 5);
            context.timerService().registerEventTimeTimer(FAR - number);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Long> out) {
            seen.clear();
            context.timerService().deleteEventTimeTimer(FAR - context.getCurrentKey());
        }
    }
}
