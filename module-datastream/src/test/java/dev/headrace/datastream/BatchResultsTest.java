package dev.headrace.datastream;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.config.BatchShuffleMode;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.ExecutionOptions;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.config.TaskManagerOptions;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.CoFlatMapFunction;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.EventTimeTrigger;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.datastream.windowing.PurgingTrigger;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.datastream.windowing.TumblingProcessingTimeWindows;
import dev.headrace.memory.MemorySize;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Batch jobs against plain loops. The budget is so small that all but the shortest inputs spill. */
class BatchResultsTest {
    /** {@code id} is the position in the input. */
    record Event(int id, String key, long time) {}

    /** A key whose instances nearly all share a hash, and so a place in the sort. */
    public static final class Clumsy {
        public String name = "";

        static Clumsy of(Event event) {
            Clumsy key = new Clumsy();
            key.name = event.key();
            return key;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Clumsy that && name.equalsIgnoreCase(that.name);
        }

        @Override
        public int hashCode() {
            return name.length();
        }
    }

    private record Job(StreamExecutionEnvironment env, List<Event> events, int keyKind) {
        static Job of(long seed) {
            Random random = new Random(seed);
            int parallelism = 1 + random.nextInt(3);
            Configuration config = new Configuration()
                    .set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.BATCH)
                    .set(
                            ExecutionOptions.BATCH_SHUFFLE_MODE,
                            random.nextBoolean()
                                    ? BatchShuffleMode.ALL_EXCHANGES_BLOCKING
                                    : BatchShuffleMode.ALL_EXCHANGES_HYBRID_SELECTIVE)
                    .set(TaskManagerOptions.SHUFFLE_COMPRESSION_CODEC, random.nextInt(4) == 0 ? "lz4" : "NONE")
                    .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, new MemorySize(256L * 1024 * parallelism));
            int keys = 1 + random.nextInt(random.nextBoolean() ? 10 : 1000);
            List<Event> events = IntStream.range(0, random.nextInt(4) == 0 ? 1 + random.nextInt(20) : 6000)
                    .mapToObj(id -> new Event(id, "k" + random.nextInt(keys), random.nextInt(10_000) - 100))
                    .toList();
            return new Job(
                    StreamExecutionEnvironment.getExecutionEnvironment(config).setParallelism(parallelism),
                    events,
                    random.nextInt(3));
        }

        DataStream<Event> untimed() {
            return env.fromData(events);
        }

        /** With watermarks that would make most records late in a stream. */
        DataStream<Event> timed() {
            return untimed()
                    .assignTimestampsAndWatermarks(WatermarkStrategy.<Event>forGenerator(context -> new Eager())
                            .withTimestampAssigner((event, previous) -> event.time()));
        }

        @SuppressWarnings("unchecked")
        KeyedStream<Event, Object> keyed(DataStream<Event> stream) {
            KeyedStream<Event, ?> keyed = switch (keyKind) {
                case 0 -> stream.keyBy(Event::key);
                case 1 -> stream.keyBy(event -> Long.parseLong(event.key().substring(1)) - 5, Types.LONG);
                default -> stream.keyBy(Clumsy::of);
            };
            return (KeyedStream<Event, Object>) keyed;
        }

        Collection<List<Event>> byKeyInOrderOfTime() {
            return events.stream()
                    .sorted(Comparator.comparingLong(Event::time))
                    .collect(groupingBy(Event::key))
                    .values();
        }
    }

    private static final class Eager implements WatermarkGenerator<Event> {
        @Override
        public void onEvent(Event event, long time, WatermarkOutput output) {
            output.emitWatermark(new Watermark(time));
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {}
    }

    /** Depends on the order of its records. */
    private static Event mix(Event sofar, Event next) {
        return new Event(31 * sofar.id() + next.id(), sofar.key(), next.time());
    }

    private static Event mixAll(List<Event> events) {
        return events.stream().reduce(BatchResultsTest::mix).orElseThrow();
    }

    private static <T> void assertGives(DataStream<T> stream, Stream<T> expected) throws Exception {
        List<String> actual = stream.executeAndCollect(Integer.MAX_VALUE).stream()
                .map(String::valueOf)
                .sorted()
                .toList();
        assertThat(actual).isEqualTo(expected.map(String::valueOf).sorted().toList());
    }

    @Property(seed = "1", tries = 9, shrinking = ShrinkingMode.OFF)
    void aReduceGivesEachKeysFinalValueInOrderOfArrival(@ForAll long seed) throws Exception {
        Job job = Job.of(seed);

        assertGives(
                job.keyed(job.untimed()).reduce(BatchResultsTest::mix),
                job.events().stream().collect(groupingBy(Event::key)).values().stream()
                        .map(BatchResultsTest::mixAll));
    }

    @Property(seed = "2", tries = 9, shrinking = ShrinkingMode.OFF)
    void stateAndTimersLastUntilTheirKeyEnds(@ForAll long seed) throws Exception {
        Job job = Job.of(seed);

        assertGives(
                job.keyed(job.timed()).process(new MixOnTimers()),
                job.byKeyInOrderOfTime().stream()
                        .flatMap(events -> Stream.concat(
                                        events.stream()
                                                .map(event -> "EVENT_TIME " + event.time() / 1000)
                                                .distinct(),
                                        Stream.of("PROCESSING_TIME 0"))
                                .map(timer -> timer + " " + mixAll(events))));
    }

    private static final class MixOnTimers extends KeyedProcessFunction<Object, Event, String> {
        private static final long serialVersionUID = 1L;

        private transient ValueState<Event> mixed;

        @Override
        public void open(OpenContext context) {
            mixed = getRuntimeContext().getState(new ValueStateDescriptor<>("mixed", Event.class));
        }

        @Override
        public void processElement(Event event, Context context, Collector<String> out) throws Exception {
            assertThat(context.timerService().currentWatermark()).isEqualTo(Long.MIN_VALUE);
            mixed.update(mixed.value() == null ? event : mix(mixed.value(), event));
            context.timerService().registerEventTimeTimer(event.time() / 1000);
            context.timerService().registerProcessingTimeTimer(0);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<String> out) throws Exception {
            out.collect(context.timeDomain() + " " + time + " " + mixed.value());
        }
    }

    @Property(seed = "3", tries = 8, shrinking = ShrinkingMode.OFF)
    void alignedWindowsMissNoRecord(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 3) int overlap, @ForAll boolean triggered)
            throws Exception {
        Job job = Job.of(seed);
        WindowedStream<Event, Object, TimeWindow> windows = job.keyed(job.timed())
                .window(SlidingEventTimeWindows.of(Duration.ofSeconds(overlap), Duration.ofSeconds(1)));
        if (triggered) {
            windows = windows.trigger(PurgingTrigger.of(EventTimeTrigger.create()));
        }
        List<List<Event>> expected = new ArrayList<>();
        for (List<Event> events : job.byKeyInOrderOfTime()) {
            Map<Long, List<Event>> byWindow = new HashMap<>();
            for (Event event : events) {
                for (int back = 0; back < overlap; back++) {
                    byWindow.computeIfAbsent(Math.floorDiv(event.time(), 1000) - back, start -> new ArrayList<>())
                            .add(event);
                }
            }
            expected.addAll(byWindow.values());
        }

        assertGives(
                windows.reduce(BatchResultsTest::mix)
                        .map(Event::id)
                        .union(windows.max("time").map(event -> (int) event.time())),
                expected.stream()
                        .flatMap(events -> Stream.of(
                                mixAll(events).id(), (int) mixAll(events).time())));
    }

    @Property(seed = "9", shrinking = ShrinkingMode.OFF)
    void windowsTakeResultsFromTheEndOfTime(@ForAll @IntRange(max = 2) int between) throws Exception {
        Duration second = Duration.ofSeconds(1);
        DataStream<Long> sums = StreamExecutionEnvironment.getExecutionEnvironment()
                .setRuntimeMode(RuntimeExecutionMode.BATCH)
                .setParallelism(1)
                .fromSequence(1, 10)
                .keyBy(number -> number % 2, Types.LONG)
                .reduce(Long::sum);
        DataStream<Long> results = switch (between) {
            case 0 -> sums;
            case 1 -> sums.windowAll(EventTimeSessionWindows.withGap(second)).reduce(Long::sum);
            default -> sums.windowAll(TumblingEventTimeWindows.of(second)).reduce(Long::sum);
        };
        SlidingEventTimeWindows threeDeep = SlidingEventTimeWindows.of(Duration.ofSeconds(3), second);
        DataStream<Long> whole = results.windowAll(threeDeep).reduce(Long::sum);
        DataStream<Long> sliced = results.windowAll(threeDeep).sum(0);
        DataStream<Long> triggered = results.windowAll(threeDeep)
                .trigger(PurgingTrigger.of(EventTimeTrigger.create()))
                .reduce(Long::sum);

        assertGives(
                whole.union(sliced, triggered, whole.windowAll(threeDeep).sum(0)),
                Stream.concat(Stream.generate(() -> 55L).limit(9), Stream.of(55L, 110L, 165L, 110L, 55L)));
    }

    @Property(seed = "4", tries = 5, shrinking = ShrinkingMode.OFF)
    void sessionsAndCountWindowsStayWithinTheirKey(@ForAll long seed) throws Exception {
        Job job = Job.of(seed);
        KeyedStream<Event, Object> keyed = job.keyed(job.timed());
        List<List<Event>> expected = new ArrayList<>();
        for (List<Event> events : job.byKeyInOrderOfTime()) {
            for (int start = 0, end = 1; end <= events.size(); end++) {
                if (end == events.size()
                        || events.get(end).time() - events.get(end - 1).time() > 300) {
                    expected.add(events.subList(start, end));
                    start = end;
                }
                if (end % 4 == 0) {
                    expected.add(events.subList(end - 4, end));
                }
            }
        }

        assertGives(
                keyed.window(EventTimeSessionWindows.withGap(Duration.ofMillis(300)))
                        .reduce(BatchResultsTest::mix)
                        .union(keyed.countWindow(4).reduce(BatchResultsTest::mix)),
                expected.stream().map(BatchResultsTest::mixAll));
    }

    @Property(seed = "5", tries = 5, shrinking = ShrinkingMode.OFF)
    void windowsOfTheClockOrOfAllInputFireWhenTheirKeyEnds(@ForAll long seed) throws Exception {
        Job job = Job.of(seed);
        KeyedStream<Event, Object> keyed = job.keyed(job.timed());

        assertGives(
                keyed.window(TumblingProcessingTimeWindows.of(Duration.ofDays(1_000_000)))
                        .reduce(BatchResultsTest::mix)
                        .union(keyed.window(GlobalWindows.createWithEndOfStreamTrigger())
                                .reduce(BatchResultsTest::mix)),
                job.byKeyInOrderOfTime().stream().flatMap(events -> Stream.of(mixAll(events), mixAll(events))));
    }

    @Property(seed = "6", tries = 5, shrinking = ShrinkingMode.OFF)
    void joinsFindEveryPair(@ForAll long seed) throws Exception {
        Job job = Job.of(seed);
        DataStream<Event> both = job.timed();
        DataStream<Event> even = both.filter(event -> event.id() % 2 == 0).setParallelism(1);
        DataStream<Event> odd = both.filter(event -> event.id() % 2 == 1).setParallelism(1);
        List<String> expected = new ArrayList<>();
        for (List<Event> events : job.byKeyInOrderOfTime()) {
            for (Event left : events) {
                for (Event right : left.id() % 2 == 0 ? events : List.<Event>of()) {
                    long apart = right.time() - left.time();
                    if (right.id() % 2 == 1 && apart >= -3 && apart <= 20) {
                        expected.add("interval " + left.id() + " " + right.id());
                    }
                    if (right.id() % 2 == 1 && Math.floorDiv(left.time(), 20) == Math.floorDiv(right.time(), 20)) {
                        expected.add("window " + left.id() + " " + right.id());
                    }
                }
            }
        }

        assertGives(
                job.keyed(even)
                        .intervalJoin(job.keyed(odd))
                        .between(Duration.ofMillis(-3), Duration.ofMillis(20))
                        .process(new Pair())
                        .union(even.join(odd)
                                .where(Event::key)
                                .equalTo(Event::key)
                                .window(TumblingEventTimeWindows.of(Duration.ofMillis(20)))
                                .apply((left, right) -> "window " + left.id() + " " + right.id())),
                expected.stream());
    }

    private static final class Pair extends ProcessJoinFunction<Event, Event, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(
                Event left,
                Event right,
                ProcessJoinFunction<Event, Event, String>.Context context,
                Collector<String> out) {
            out.collect("interval " + left.id() + " " + right.id());
        }
    }

    @Property(seed = "7", tries = 5, shrinking = ShrinkingMode.OFF)
    void aBroadcastIsReadFirstEvenIfItComesFromTheSameSource(@ForAll long seed, @ForAll boolean keyed)
            throws Exception {
        Job job = Job.of(seed);
        DataStream<Event> events = job.untimed();
        DataStream<Event> main = keyed ? job.keyed(events) : events;

        assertGives(
                main.connect(events.broadcast()).flatMap(new CountBroadcast()),
                job.events().stream()
                        .map(event -> event.id() + " after " + job.events().size()));
    }

    private static final class CountBroadcast implements CoFlatMapFunction<Event, Event, String> {
        private static final long serialVersionUID = 1L;

        private int broadcast;

        @Override
        public void flatMap1(Event event, Collector<String> out) {
            out.collect(event.id() + " after " + broadcast);
        }

        @Override
        public void flatMap2(Event event, Collector<String> out) {
            broadcast++;
        }
    }

    @Test
    void aStreamThatIsKeyedInPlaceIsSortedToo() throws Exception {
        Job job = Job.of(1);
        job.env().setParallelism(1);

        assertGives(
                DataStreamUtils.reinterpretAsKeyedStream(job.timed(), Event::key)
                        .reduce(BatchResultsTest::mix),
                job.byKeyInOrderOfTime().stream().map(BatchResultsTest::mixAll));
    }
}
