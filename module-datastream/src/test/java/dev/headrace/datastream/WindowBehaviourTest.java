package dev.headrace.datastream;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.Mergeable;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.windowing.ContinuousEventTimeTrigger;
import dev.headrace.datastream.windowing.ContinuousProcessingTimeTrigger;
import dev.headrace.datastream.windowing.CountTrigger;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.datastream.windowing.ProcessWindowFunction;
import dev.headrace.datastream.windowing.ProcessingTimeSessionWindows;
import dev.headrace.datastream.windowing.ProcessingTimeTrigger;
import dev.headrace.datastream.windowing.ProcessingTimeoutTrigger;
import dev.headrace.datastream.windowing.PurgingTrigger;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.datastream.windowing.SlidingProcessingTimeWindows;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.datastream.windowing.TumblingProcessingTimeWindows;
import dev.headrace.datastream.windowing.WindowAssigner;
import dev.headrace.datastream.windowing.WindowStagger;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

@SuppressWarnings("SameNameButDifferent")
class WindowBehaviourTest {
    private static final int ALL = Integer.MAX_VALUE;

    private final StreamExecutionEnvironment env = Play.environment(1);

    private static List<WindowAssigner<Object, TimeWindow>> eventTimeAssigners() {
        return List.of(
                TumblingEventTimeWindows.of(ofSeconds(10)),
                SlidingEventTimeWindows.of(ofSeconds(10), ofSeconds(5)),
                EventTimeSessionWindows.withGap(ofSeconds(5)));
    }

    private DataStream<Play> playsAt(long... times) {
        return Play.stream(
                env,
                IntStream.range(0, times.length)
                        .mapToObj(i -> new Play(0, times[i], i, 1, times[i] - 1))
                        .toList());
    }

    @Test
    void anOverlapThatNoJobCouldHoldIsRefused() {
        assertThatThrownBy(() -> SlidingEventTimeWindows.of(ofDays(1), ofMillis(1)))
                .hasMessageContaining("longer slide");
    }

    /** The first half of the records open a session each, in scattered order; the others join them in pairs. */
    @Test
    void oneKeyHoldsManyOpenSessions() throws Exception {
        int half = 10_000;
        List<Play> script = IntStream.range(0, half + half / 2)
                .mapToObj(i -> new Play(
                        0, i < half ? i * 7919 % half * 20 : i * 7919 % (half / 2) * 40 + 10, i, 1, Long.MIN_VALUE))
                .toList();
        for (long lateness : new long[] {0, 1}) {
            List<Play> sums = Play.stream(env, script)
                    .keyBy(Play::key)
                    .window(EventTimeSessionWindows.withGap(ofMillis(10)))
                    .allowedLateness(ofMillis(lateness))
                    .sum("value")
                    .executeAndCollect(ALL);

            assertThat(sums).hasSize(half / 2).allMatch(sum -> sum.value() == 3);
        }
    }

    @Test
    void aFunctionThatChangesARecordLeavesItsOtherWindowsAlone() throws Exception {
        for (boolean triggered : new boolean[] {false, true}) {
            WindowedStream<long[], Integer, TimeWindow> windows = playsAt(5)
                    .map(play -> new long[] {1}, TypeInformation.of(long[].class))
                    .keyBy(cell -> 0)
                    .window(SlidingEventTimeWindows.of(ofMillis(3), ofMillis(1)));
            if (triggered) {
                windows.trigger(CountTrigger.of(1));
            }

            assertThat(windows.apply(
                                    (key, window, cells, out) ->
                                            out.collect(cells.iterator().next()[0]++),
                                    Types.LONG)
                            .executeAndCollect(ALL))
                    .containsExactly(1L, 1L, 1L);
        }
    }

    @Test
    void droppedRecordsAreLoggedAndCounted() throws Exception {
        for (WindowAssigner<Object, TimeWindow> assigner : eventTimeAssigners()) {
            for (long lateness : new long[] {0, 1}) {
                try (CapturedLog log = new CapturedLog()) {
                    // A late output that nothing reads drops them too.
                    playsAt(1_000, 25_000, 3_000)
                            .keyBy(Play::key)
                            .window(assigner)
                            .allowedLateness(ofMillis(lateness))
                            .sideOutputLateData(new OutputTag<>("unread") {})
                            .sum("value");

                    assertThat(env.execute().getLateRecordCount()).isEqualTo(1);
                    assertThat(log.messages()).singleElement().asString().contains("late", "3000");
                }
            }
        }
    }

    @Test
    void recordsWithoutTimestampsAreRefusedWithTheCure() {
        for (WindowAssigner<Object, TimeWindow> assigner : eventTimeAssigners()) {
            for (long lateness : new long[] {0, 1}) {
                env.fromSequence(1, 3)
                        .keyBy(n -> n)
                        .window(assigner)
                        .allowedLateness(ofMillis(lateness))
                        .sum(0);
                assertThatThrownBy(env::execute).hasMessageContaining("assignTimestampsAndWatermarks");
            }
        }
        KeyedStream<Long, Long> untimed = env.fromSequence(1, 3).keyBy(n -> n);
        untimed.intervalJoin(untimed)
                .between(ofMillis(0), ofMillis(1))
                .process(new ProcessJoinFunction<Long, Long, Long>() {
                    @Override
                    public void processElement(Long left, Long right, Context context, Collector<Long> out) {}
                });
        assertThatThrownBy(env::execute).hasMessageContaining("assignTimestampsAndWatermarks");
    }

    @Test
    void aReduceThatChangesItsArgumentsDoesNotReachOtherWindows() throws Exception {
        for (long lateness : new long[] {0, 1}) {
            List<Long> sums = playsAt(310, 320)
                    .map(play -> new long[] {play.serial() == 0 ? 1 : 10})
                    .windowAll(SlidingEventTimeWindows.of(ofMillis(300), ofMillis(100)))
                    .allowedLateness(ofMillis(lateness))
                    .reduce((a, b) -> {
                        a[0] += b[0];
                        b[0] = -1;
                        return a;
                    })
                    .map(sum -> sum[0])
                    .executeAndCollect(ALL);

            assertThat(sums).containsExactly(11L, 11L, 11L);
        }
    }

    private static final AtomicLong REDUCTIONS = new AtomicLong();

    @Test
    void aDeepOverlapCostsAMergeableFunctionNoMoreCalls() throws Exception {
        int records = 30_000;
        REDUCTIONS.set(0);
        List<Long> sums = playsAt(
                        LongStream.range(0, records).map(i -> i * 10_000).toArray())
                .map(play -> 1L)
                .windowAll(SlidingEventTimeWindows.of(ofDays(1), ofMinutes(1)))
                .reduce((ReduceFunction<Long> & Mergeable) (a, b) -> {
                    REDUCTIONS.incrementAndGet();
                    return a + b;
                })
                .executeAndCollect(ALL);

        assertThat(sums.stream().mapToLong(sum -> sum).sum()).isEqualTo(1440L * records);
        assertThat(REDUCTIONS.get()).isLessThan(records + 3L * sums.size());
    }

    @Test
    void floatingPointSumsKeepTheOrderOfArrival() throws Exception {
        double[] terms = {1e16, 1, -1e16, 1};
        List<Double> sums = Play.stream(
                        env,
                        IntStream.range(0, 4)
                                .mapToObj(i -> new Play(0, i % 2 * 10L, i, 0, Long.MIN_VALUE))
                                .toList())
                .map(play -> terms[play.serial()])
                .windowAll(SlidingEventTimeWindows.of(ofMillis(20), ofMillis(10)))
                .sum(0)
                .executeAndCollect(ALL);

        assertThat(sums).containsExactly(0.0, 1.0, 2.0);
    }

    private static List<WindowAssigner<Object, TimeWindow>> processingTimeAssigners(Duration size) {
        return List.of(
                TumblingProcessingTimeWindows.of(size),
                TumblingProcessingTimeWindows.of(size, Duration.ZERO, WindowStagger.RANDOM),
                SlidingProcessingTimeWindows.of(size.multipliedBy(2), size),
                ProcessingTimeSessionWindows.withGap(size));
    }

    @Test
    void processingTimeWindowsFireByTheClock() throws Exception {
        for (WindowAssigner<Object, TimeWindow> assigner : processingTimeAssigners(ofMillis(15))) {
            for (boolean general : new boolean[] {false, true}) {
                WindowedStream<Long, Long, TimeWindow> windows =
                        oneRecordThenSilence().keyBy(n -> n).window(assigner);
                if (general) {
                    windows.trigger(PurgingTrigger.of(ProcessingTimeTrigger.create()));
                }
                List<Boolean> ended = windows.process(new ProcessWindowFunction<Long, Boolean, Long, TimeWindow>() {
                            @Override
                            public void process(
                                    Long key, Context context, Iterable<Long> numbers, Collector<Boolean> out) {
                                out.collect(context.currentProcessingTime()
                                        >= context.window().getEnd());
                            }
                        })
                        .executeAndCollect(assigner instanceof SlidingProcessingTimeWindows ? 2 : 1);

                assertThat(ended).containsOnly(true);
            }
        }
    }

    @Test
    void processingTimeWindowsThatAreOpenWhenTheInputEndsFireAndAreNotLateDownstream() throws Exception {
        for (WindowAssigner<Object, TimeWindow> assigner : processingTimeAssigners(ofDays(1))) {
            for (boolean general : new boolean[] {false, true}) {
                AllWindowedStream<Long, TimeWindow> windows =
                        env.fromSequence(1, 100).windowAll(assigner);
                if (general) {
                    windows.trigger(ContinuousProcessingTimeTrigger.of(ofDays(3)));
                }
                List<Long> sums = windows.sum(0)
                        .windowAll(TumblingEventTimeWindows.of(ofDays(365_000)))
                        .sum(0)
                        .executeAndCollect(ALL);

                assertThat(sums).containsExactly(assigner instanceof SlidingProcessingTimeWindows ? 10_100L : 5_050L);
            }
        }
    }

    @Test
    void processingTimeTriggersFireAWindowThatIsStillWaiting() throws Exception {
        assertThat(oneRecordThenSilence()
                        .windowAll(GlobalWindows.create())
                        .trigger(ProcessingTimeoutTrigger.of(CountTrigger.of(100), ofMillis(5)))
                        .sum(0)
                        .executeAndCollect(1))
                .containsExactly(7L);
        assertThat(oneRecordThenSilence()
                        .windowAll(GlobalWindows.create())
                        .trigger(ContinuousProcessingTimeTrigger.of(ofMillis(5)))
                        .sum(0)
                        .executeAndCollect(3))
                .containsExactly(7L, 7L, 7L);
    }

    private DataStream<Long> oneRecordThenSilence() {
        return KeyedStateTest.oneRecordThenSilence(env);
    }

    @Test
    void aContinuousTriggerOnTheGlobalWindowStopsWithTheInput() throws Exception {
        List<Play> firings = playsAt(5, 25)
                .windowAll(GlobalWindows.create())
                .trigger(ContinuousEventTimeTrigger.of(ofMillis(10)))
                .sum("value")
                .executeAndCollect(100);

        assertThat(firings).hasSizeLessThan(10).last().extracting(Play::value).isEqualTo(2);
    }

    @Test
    void mistakesAreRefusedWhileTheJobIsBuilt() {
        KeyedStream<Play, Long> plays = playsAt(1).keyBy(Play::key);

        assertThatThrownBy(() -> plays.countWindowAll(2).sum("value").setParallelism(2))
                .hasMessageContaining("keyBy");
        assertThatThrownBy(() -> plays.countWindow(0)).hasMessageContaining("at least 1");
        assertThatThrownBy(
                        () -> plays.map(play -> new long[0]).countWindowAll(1).max("*"))
                .hasMessageContaining("not Comparable");
        assertThatThrownBy(() -> SlidingEventTimeWindows.of(ofSeconds(9), ofSeconds(3), ofSeconds(3)))
                .hasMessageContaining("offset");
        assertThatThrownBy(() -> plays.window(EventTimeSessionWindows.withGap(ofSeconds(1)))
                        .trigger(ProcessingTimeoutTrigger.of(CountTrigger.of(1), ofSeconds(1))))
                .hasMessageContaining("cannot merge");
    }
}
