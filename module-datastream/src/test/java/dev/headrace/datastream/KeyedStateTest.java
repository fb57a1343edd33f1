package dev.headrace.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.connector.DataGeneratorSource;
import dev.headrace.datastream.connector.RateLimiterStrategy;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.process.BroadcastProcessFunction;
import dev.headrace.datastream.process.KeyedBroadcastProcessFunction;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.process.ProcessFunction;
import dev.headrace.datastream.process.TimerService;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichCoFlatMapFunction;
import dev.headrace.datastream.rich.RichMapFunction;
import dev.headrace.datastream.rich.RuntimeContext;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"serial", "SameNameButDifferent"})
class KeyedStateTest {
    private static final CountDownLatch TICKING = new CountDownLatch(1);
    private static final int ALL = Integer.MAX_VALUE;
    private static final ValueStateDescriptor<Long> NUMBER = new ValueStateDescriptor<>("number", Long.class);
    private static final MapStateDescriptor<Long, Long> RULES =
            new MapStateDescriptor<>("rules", Long.class, Long.class);

    private final StreamExecutionEnvironment env = Play.environment(1);

    /** A 7, from a source that then neither ends nor emits. */
    static DataStream<Long> oneRecordThenSilence(StreamExecutionEnvironment env) {
        Source<Long, ?> source = new DataGeneratorSource<>(
                index -> index, Long.MAX_VALUE, RateLimiterStrategy.perSecond(200), Types.LONG);
        return env.fromSource(source, WatermarkStrategy.noWatermarks(), "Ticks")
                .filter(index -> index == 0)
                .map(index -> 7L);
    }

    /** Each record sets or clears one of four pieces of state, and reports them all. */
    private static final class Slots extends RichMapFunction<Play, String> {
        @Override
        public String map(Play play) throws Exception {
            RuntimeContext context = getRuntimeContext();
            ValueState<String[]> texts = context.getState(new ValueStateDescriptor<>("texts", String[].class));
            ValueState<Double> real = context.getState(new ValueStateDescriptor<>("real", Double.class));
            ListState<Integer> list = context.getListState(new ListStateDescriptor<>("list", Integer.class));
            MapState<Integer, Integer> map = context.getMapState(new MapStateDescriptor<>("map", Types.INT, Types.INT));
            boolean set = play.time() % 2 == 0;
            switch (play.value()) {
                case 0 -> texts.update(set ? new String[] {"" + play.serial()} : null);
                case 1 -> real.update(set ? -0.5 * play.serial() : null);
                case 2 -> list.update(set ? List.of(play.serial()) : List.of());
                case 3 -> map.put(0, play.serial());
                default -> map.remove(0);
            }
            return play.serial() + " "
                    + Arrays.asList(
                            texts.value() == null ? null : texts.value()[0],
                            real.value(),
                            list.get().iterator().hasNext() ? list.get() : null,
                            map.get(0));
        }
    }

    @Property(tries = 20, seed = "6", shrinking = ShrinkingMode.OFF)
    void eachKeyHasItsOwnStates(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int parallelism)
            throws Exception {
        List<Play> script = Play.script(new Random(seed), 300);
        Map<Long, Object[]> model = new HashMap<>();
        List<String> expected = new ArrayList<>();
        for (Play play : script) {
            Object[] slots = model.computeIfAbsent(play.key(), key -> new Object[4]);
            Object[] values = {"" + play.serial(), -0.5 * play.serial(), List.of(play.serial()), play.serial(), null};
            slots[Math.min(3, play.value())] = play.value() >= 3 || play.time() % 2 == 0 ? values[play.value()] : null;
            expected.add(play.serial() + " " + Arrays.asList(slots));
        }

        DataStream<String> actual = Play.stream(Play.environment(parallelism), script)
                .keyBy(play -> "k" + play.key())
                .map(new Slots());

        assertThat(Play.sortedResults(List.of(actual))).isEqualTo(Play.sorted(expected));
    }

    /** Sets a timer near each record or deletes one, and reports those that fire. */
    private static final class Reminders extends KeyedProcessFunction<Long, Play, String> {
        @Override
        public void processElement(Play play, Context context, Collector<String> out) {
            if (play.value() < 3) {
                context.timerService().registerEventTimeTimer(play.time() / 8 * 8);
            } else {
                context.timerService().deleteEventTimeTimer(play.time() / 8 * 8);
            }
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<String> out) {
            out.collect(context.getCurrentKey() + " " + time + " at "
                    + context.timerService().currentWatermark());
        }
    }

    @Property(tries = 30, seed = "7", shrinking = ShrinkingMode.OFF)
    void timersFireOnceAtTheNextWatermarkThatReachesThem(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int parallelism) throws Exception {
        List<Play> script = Play.script(new Random(seed), 400);
        script.add(new Play(0, 0, 0, 4, Long.MAX_VALUE));
        Set<List<Long>> pending = new HashSet<>();
        List<String> expected = new ArrayList<>();
        long watermark = Long.MIN_VALUE;
        for (Play play : script) {
            List<Long> timer = List.of(play.key(), play.time() / 8 * 8);
            boolean unused = play.value() < 3 ? pending.add(timer) : pending.remove(timer);
            if (play.watermark() > watermark) {
                watermark = play.watermark();
                pending.removeIf(due -> due.get(1) <= play.watermark()
                        && expected.add(due.get(0) + " " + due.get(1) + " at " + play.watermark()));
            }
        }

        DataStream<String> actual = Play.stream(Play.environment(parallelism), script)
                .keyBy(Play::key)
                .process(new Reminders());

        assertThat(Play.sortedResults(List.of(actual))).isEqualTo(Play.sorted(expected));
    }

    @Test
    void processingTimeTimersFireInOrderUnlessDeleted() throws Exception {
        DataStream<String> fired = oneRecordThenSilence(env)
                .keyBy(n -> n)
                .process(new KeyedProcessFunction<Long, Long, String>() {
                    private long start;

                    @Override
                    public void processElement(Long number, Context context, Collector<String> out) {
                        TimerService timers = context.timerService();
                        start = timers.currentProcessingTime();
                        LongStream.of(Long.MAX_VALUE - start, 30, 20, 10, 30, -5)
                                .forEach(delay -> timers.registerProcessingTimeTimer(start + delay));
                        timers.deleteProcessingTimeTimer(start + 10);
                    }

                    @Override
                    public void onTimer(long time, OnTimerContext context, Collector<String> out) {
                        out.collect(context.getCurrentKey() + " " + (time - start) + " "
                                + (context.timerService().currentProcessingTime() > time));
                    }
                });

        assertThat(Play.labelled("key", fired).executeAndCollect(3))
                .containsExactly(
                        "key 7 -5 true @" + Long.MIN_VALUE,
                        "key 7 20 true @" + Long.MIN_VALUE,
                        "key 7 30 true @" + Long.MIN_VALUE);
    }

    @Test
    void timersThatNeverEndDoNotKeepAJobFromBeingCancelled() throws Exception {
        env.fromData(7L).keyBy(n -> n).process(new KeyedProcessFunction<Long, Long, Long>() {
            @Override
            public void processElement(Long number, Context context, Collector<Long> out) {
                context.timerService().registerEventTimeTimer(0);
            }

            @Override
            public void onTimer(long time, OnTimerContext context, Collector<Long> out) {
                TICKING.countDown();
                context.timerService().registerEventTimeTimer(time + 1);
            }
        });
        JobClient job = env.executeAsync();
        TICKING.await();

        job.close();

        // A thread that had to be abandoned would be reported there.
        assertThatThrownBy(() -> job.getJobExecutionResult().join()).cause().hasNoSuppressedExceptions();
    }

    private static final class Counting extends RichMapFunction<Long, Long> {
        private final boolean early;

        Counting(boolean early) {
            this.early = early;
        }

        @Override
        public void open(OpenContext context) throws IOException {
            ValueState<Long> state = getRuntimeContext().getState(NUMBER);
            if (early) {
                state.update(0L);
            }
        }

        @Override
        public Long map(Long number) {
            getRuntimeContext().getListState(new ListStateDescriptor<>("number", Long.class));
            return number;
        }
    }

    @Test
    void misusedStateFailsWithTheCure() {
        env.fromSequence(1, 3).map(new Counting(false));
        assertThatThrownBy(env::execute).hasMessageContainingAll("\"number\"", "keyBy");

        env.fromSequence(1, 3).keyBy(n -> n).map(new Counting(true));
        assertThatThrownBy(env::execute).hasMessageContaining("not in open");

        env.fromSequence(1, 3).keyBy(n -> n).map(new Counting(false));
        assertThatThrownBy(env::execute)
                .hasMessageContainingAll("ValueStateDescriptor", "ListStateDescriptor", "different names");

        env.fromSequence(1, 3).process(new ProcessFunction<Long, Long>() {
            @Override
            public void processElement(Long number, Context context, Collector<Long> out) {
                context.timerService().registerEventTimeTimer(1);
            }
        });
        assertThatThrownBy(env::execute).hasMessageContainingAll("Timers", "keyBy");
    }

    @Test
    void aBroadcastRecordHasNoKeyEvenAfterAKeyedOne() {
        DataStream<Long> numbers = env.fromSequence(1, 3);
        numbers.keyBy(n -> n)
                .connect(numbers.broadcast(RULES))
                .process(new KeyedBroadcastProcessFunction<Long, Long, Long, Long>() {
                    @Override
                    public void processElement(Long number, ReadOnlyContext context, Collector<Long> out) {}

                    @Override
                    public void processBroadcastElement(Long number, Context context, Collector<Long> out)
                            throws IOException {
                        getRuntimeContext().getState(NUMBER).update(number);
                    }
                });

        assertThatThrownBy(env::execute).hasMessageContaining("applyToKeyedState");
    }

    @Test
    void everySubtaskHasItsOwnFullBroadcastState() throws Exception {
        env.setParallelism(3);
        List<Integer> sizes = env.fromSequence(1, 5)
                .connect(env.fromData(1L, 2L).broadcast(RULES))
                .process(new BroadcastProcessFunction<Long, Long, Integer>() {
                    @Override
                    public void processElement(Long number, ReadOnlyContext context, Collector<Integer> out) {}

                    @Override
                    public void processBroadcastElement(Long rule, Context context, Collector<Integer> out)
                            throws Exception {
                        context.getBroadcastState(RULES).put(rule, rule);
                        out.collect((int) StreamSupport.stream(
                                        context.getBroadcastState(RULES)
                                                .immutableEntries()
                                                .spliterator(),
                                        false)
                                .count());
                    }
                })
                .executeAndCollect(ALL);

        assertThat(sizes).containsExactlyInAnyOrder(1, 1, 1, 2, 2, 2);
    }

    @Test
    void connectedStreamsKeyedByFieldShareState() throws Exception {
        env.setParallelism(2);
        List<Long> counts = env.fromData(Tuple2.of("a", 1), Tuple2.of("b", 2))
                .connect(env.fromData(Tuple2.of(0.5, "a")))
                .keyBy(0, 1)
                .flatMap(new RichCoFlatMapFunction<Tuple2<String, Integer>, Tuple2<Double, String>, Long>() {
                    @Override
                    public void flatMap1(Tuple2<String, Integer> value, Collector<Long> out) throws IOException {
                        count(out);
                    }

                    @Override
                    public void flatMap2(Tuple2<Double, String> value, Collector<Long> out) throws IOException {
                        count(out);
                    }

                    private void count(Collector<Long> out) throws IOException {
                        ValueState<Long> seen =
                                getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Long.class, 0L));
                        seen.update(seen.value() + 1);
                        out.collect(seen.value());
                    }
                })
                .executeAndCollect(ALL);

        assertThat(counts).containsExactlyInAnyOrder(1L, 1L, 2L);
    }

    @Test
    void aStreamThatIsAlreadyPartitionedCanBeKeyedInPlace() throws Exception {
        env.setParallelism(3);
        DataStream<Long> partitioned =
                env.fromSequence(1, 100).keyBy(n -> n % 2).filter(n -> true);

        assertThat(DataStreamUtils.reinterpretAsKeyedStream(partitioned, n -> n % 2)
                        .window(GlobalWindows.createWithEndOfStreamTrigger())
                        .sum(0)
                        .executeAndCollect(ALL))
                .containsExactlyInAnyOrder(2500L, 2550L);
    }
}
