package dev.headrace.datastream.conformance;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.KeyedStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.conformance.SteppedJob.Definition;
import dev.headrace.datastream.conformance.SteppedJob.Setup;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.spi.state.IncompatibleStateException;
import dev.headrace.datastream.state.CheckpointedFunction;
import dev.headrace.datastream.state.FunctionInitializationContext;
import dev.headrace.datastream.state.FunctionSnapshotContext;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.OperatorStateStore;
import dev.headrace.datastream.state.StateTtlConfig;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.EventTimeTrigger;
import dev.headrace.datastream.windowing.ProcessingTimeoutTrigger;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.datastream.windowing.TumblingProcessingTimeWindows;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** What every back end must do with stored state. A subclass names the back end. */
public abstract class StateConformance extends TableConformance {
    private Setup at(int parallelism) {
        return new Setup(backend(), parallelism, 128);
    }

    private static Event event(long key, long time, int value) {
        return new Event(key, time, 0, value);
    }

    private static Event[] eachKey(int keys, int value) {
        return LongStream.range(0, keys).mapToObj(key -> event(key, 0, value)).toArray(Event[]::new);
    }

    @Property(
            tries = 8,
            seed = "20270104",
            shrinking = ShrinkingMode.OFF,
            edgeCases = EdgeCasesMode.NONE,
            afterFailure = AfterFailureMode.RANDOM_SEED)
    public void restoresAtRandomPointsChangeNoResult(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        for (int round = 0; round < ROUNDS; round++) {
            List<Step> steps = Step.script(random, 200);
            assertSameLines(disturbed(steps, random), Restarts.undisturbed(steps, 0));
        }
    }

    private List<String> disturbed(List<Step> steps, Random random) throws Exception {
        List<String> results = new ArrayList<>();
        try (Restarts restarts = new Restarts(Restarts::everyOperator, randomSetup(random))) {
            int from = 0;
            // Short stretches too, in which little of the restored state is asked for.
            for (int to = random.nextInt(100);
                    to < steps.size();
                    to += random.nextInt(random.nextBoolean() ? 4 : 120)) {
                restarts.job().play(steps.subList(from, to));
                results.addAll(restarts.job().takeResults());
                List<Step> meanwhile = steps.subList(to, Math.min(steps.size(), to + 20));
                restarts.restart(Restarts::everyOperator, randomSetup(random), random.nextInt(3) == 0, meanwhile);
                from = to;
            }
            restarts.job().play(steps.subList(from, steps.size()));
            restarts.job().finish();
            results.addAll(restarts.job().takeResults());
            restarts.restart(Restarts::everyOperator, randomSetup(random)).finish();
            assertThat(restarts.job().takeResults()).as("after the end").isEmpty();
        }
        return results.stream().sorted().toList();
    }

    /** Reports only the lines that differ, out of thousands. */
    private static void assertSameLines(List<String> actual, List<String> expected) {
        Map<String, Integer> surplus = new TreeMap<>();
        actual.forEach(line -> surplus.merge(line, 1, Integer::sum));
        expected.forEach(line -> surplus.merge(line, -1, Integer::sum));
        surplus.values().removeIf(count -> count == 0);
        assertThat(surplus).as("lines too many, or too few").isEmpty();
    }

    private Setup randomSetup(Random random) {
        return new Setup(
                random.nextInt(4) == 0 ? Restarts.HEAP : backend(),
                1 + random.nextInt(3),
                random.nextInt(3) == 0 ? 3 + random.nextInt(300) : 128);
    }

    @Example
    public void restoresTheFirstFormat() throws Exception {
        try (SteppedJob job = FirstFormat.restore(at(3))) {
            job.play(FirstFormat.STEPS.subList(FirstFormat.PLAYED, FirstFormat.STEPS.size()));
            job.finish();
            List<String> results = job.takeResults();
            assertSameLines(results, Restarts.undisturbed(FirstFormat.STEPS, FirstFormat.PLAYED));
            assertThat(results.stream().map(line -> line.substring(0, line.indexOf(':'))))
                    .contains("join", "join late", "timers", "merging count", "clocked trigger", "whole input");
        }
    }

    @Example
    public void scalesPastTheFormerNumberOfKeyGroups() throws Exception {
        Definition sums =
                events -> List.of(events.keyBy(Event::name).sum("value").uid("sum"));
        try (Restarts restarts = new Restarts(sums, new Setup(backend(), 1, 4))) {
            restarts.job().send(eachKey(300, 1));
            restarts.restart(sums, new Setup(backend(), 3, 4)).send(eachKey(300, 2));
            restarts.restart(sums, new Setup(backend(), 9, 512)).send(eachKey(300, 4));
            assertThat(restarts.job().takeResults()).hasSize(300).allMatch(line -> line.contains("value=7"));
        }
    }

    @Example
    public void restoresKeysThatShareAHash() throws Exception {
        Definition sums = events -> List.of(events.keyBy(event -> Long.toBinaryString(512 + event.key())
                        .replace("0", "Aa")
                        .replace("1", "BB"))
                .sum("value")
                .uid("sum"));
        try (Restarts restarts = new Restarts(sums, at(2))) {
            restarts.job().send(eachKey(400, 1));
            restarts.restart(sums, at(3), true, List.of()).send(eachKey(400, 2));
            assertThat(restarts.job().takeResults()).hasSize(400).allMatch(line -> line.contains("value=3"));
        }
    }

    @Example
    public void keepsStateThatNoFunctionAsksFor() throws Exception {
        var list = new ListStateDescriptor<>("list", Types.INT);
        Definition adding = Probe.byKey((event, states) -> {
            states.getListState(list).add(event.value());
            return Processed.listOf(states.getListState(list).get());
        });
        Definition ignoring = Probe.byKey((event, states) -> "nothing");
        try (Restarts restarts = new Restarts(adding, at(2))) {
            restarts.job().send(eachKey(50, 1));
            restarts.restart(ignoring, at(3)).send(eachKey(50, 9));
            restarts.restart(ignoring, new Setup(backend(), 1, 7));
            restarts.restart(ignoring, new Setup(Restarts.HEAP, 2, 64));
            restarts.restart(adding, at(3)).send(eachKey(50, 2));
            assertThat(restarts.job().takeResults()).hasSize(50).containsOnly("probe: [1, 2] @0");
        }
    }

    @Example
    public void restoresLongListsAndMapsAndLargeValues() throws Exception {
        Definition large = Probe.byKey((event, states) -> {
            ListState<Integer> list = states.getListState(new ListStateDescriptor<>("list", Types.INT));
            MapState<Integer, String> map =
                    states.getMapState(new MapStateDescriptor<>("map", Types.INT, Types.STRING));
            ValueState<String> text = states.getState(new ValueStateDescriptor<>("text", Types.STRING));
            List<Integer> numbers = IntStream.range(0, 20_000).boxed().toList();
            if (event.value() == 0) {
                list.addAll(numbers);
                map.putAll(numbers.stream().collect(Collectors.toMap(number -> number, String::valueOf)));
                text.update("x".repeat(3_000_000));
            }
            return Processed.listOf(list.get()).equals(numbers) + " "
                    + Processed.listOf(map.keys()).size() + " " + map.get(12_345) + " "
                    + text.value().length();
        });
        try (Restarts restarts = new Restarts(large, at(1))) {
            restarts.job().send(eachKey(2, 0));
            restarts.restart(large, at(2), true, List.of()).send(eachKey(2, 1));
            assertThat(restarts.job().takeResults()).hasSize(2).containsOnly("probe: true 20000 12345 3000000 @0");
        }
    }

    @Example
    public void dealsOutOperatorLists() throws Exception {
        Definition listing =
                events -> List.of(events.keyBy(Event::key).map(new Lists(true)).uid("lists"));
        Definition ignoring =
                events -> List.of(events.keyBy(Event::key).map(new Lists(false)).uid("lists"));
        try (Restarts restarts = new Restarts(listing, at(2))) {
            restarts.job()
                    .send(IntStream.range(0, 10).mapToObj(i -> event(i, 0, i)).toArray(Event[]::new));
            restarts.restart(ignoring, at(3));
            restarts.restart(ignoring, at(2));
            restarts.restart(listing, at(1)).send(event(0, 0, 10));
            String all = IntStream.rangeClosed(0, 10).boxed().toList().toString();
            assertThat(restarts.job().takeResults()).containsExactly("lists: " + all + " " + all + " @0");
            restarts.restart(listing, at(2)).send(event(0, 0, 11));
            assertThat(restarts.job().takeResults().get(0))
                    .endsWith(all.replace("]", ", 11] @0"))
                    .hasSizeLessThan(80);
        }
    }

    private static final class Lists implements MapFunction<Event, String>, CheckpointedFunction {
        private static final long serialVersionUID = 1L;

        private final boolean asks;
        private transient ListState<Integer> split;
        private transient ListState<Integer> union;

        Lists(boolean asks) {
            this.asks = asks;
        }

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            OperatorStateStore store = context.getOperatorStateStore();
            if (asks) {
                split = store.getListState(new ListStateDescriptor<>("split", Types.INT));
                union = store.getUnionListState(new ListStateDescriptor<>("union", Types.INT));
            }
            assertThat(store.getRegisteredStateNames()).containsExactlyInAnyOrder("split", "union");
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) {}

        @Override
        public String map(Event event) throws Exception {
            split.add(event.value());
            union.add(event.value());
            return Processed.listOf(split.get()).stream().sorted().toList() + " "
                    + Processed.listOf(union.get()).stream().sorted().toList();
        }
    }

    @Example
    public void firesEachWindowOnceWhenSubtasksOfUnequalTimeAreMerged() throws Exception {
        Definition windows = events -> {
            var sliding = events.keyBy(Event::key).window(SlidingEventTimeWindows.of(ofMillis(30), ofMillis(10)));
            var kept = events.keyBy(Event::key).window(TumblingEventTimeWindows.of(ofMillis(10)));
            return List.of(
                    sliding.sum("value").uid("sliced"),
                    kept.allowedLateness(ofMillis(50)).sum("value").uid("kept"));
        };
        try (Restarts restarts = new Restarts(windows, at(2))) {
            restarts.job().send(eachKey(20, 1));
            restarts.job().watermark(-1_000_000_000_000L);
            restarts.job().watermark(1, 19);
            List<String> results = new ArrayList<>(restarts.job().takeResults());
            assertThat(results.size()).isBetween(3, 57);
            restarts.restart(windows, at(1)).send(eachKey(20, 2));
            restarts.job().finish();
            results.addAll(restarts.job().takeResults());
            for (int key = 0; key < 20; key++) {
                String start = "Event[key=" + key + ",";
                List<String> sums = results.stream()
                        .filter(line -> line.contains(start))
                        .map(line -> line.replaceFirst(":.*value=", " ").replace("]", ""))
                        .sorted()
                        .toList();
                assertThat(sums)
                        .isIn(
                                List.of("kept 3 @9", "sliced 3 @19", "sliced 3 @29", "sliced 3 @9"),
                                List.of("kept 1 @9", "kept 3 @9", "sliced 1 @19", "sliced 1 @9", "sliced 3 @29"));
            }
        }
    }

    /** Two keys have several hundred slices at a time, and some records come when many of their windows have fired. */
    @Example
    public void deeplySlidingWindowsGiveTheSameWithSlicesAsWithout() throws Exception {
        var sliding = SlidingEventTimeWindows.of(ofMillis(601), ofMillis(2));
        Definition sliced = windowed(keyed -> keyed.window(sliding).sum("value"));
        Definition whole = windowed(
                keyed -> keyed.window(sliding).reduce((sum, next) -> sum.withValue(sum.value() + next.value())));
        Random random = new Random(8);
        try (Restarts actual = new Restarts(sliced, at(1));
                Restarts expected = new Restarts(whole, new Setup(Restarts.HEAP, 1, 128))) {
            for (long now = 0; now < 2600; now++) {
                Event event = event(
                        random.nextInt(2),
                        now - (random.nextInt(60) == 0 ? random.nextInt(600) : 0),
                        random.nextInt(9));
                for (Restarts restarts : List.of(actual, expected)) {
                    if (now < 1900) {
                        restarts.job().send(event);
                    }
                    restarts.job().watermark(now - 5);
                }
                assertThat(actual.job().takeResults()).isEqualTo(expected.job().takeResults());
                if (now % 700 == 699) {
                    actual.restart(sliced, at(1 + random.nextInt(2)), random.nextBoolean(), List.of());
                }
            }
        }
    }

    /** All of a key's 300 windows have a timer for the same time, and each that ends deletes its own. */
    @Example
    public void keepsTheTimersOfManyWindowsForOneTime() throws Exception {
        Definition early = windowed(keyed -> keyed.window(TumblingEventTimeWindows.of(ofMillis(1)))
                .trigger(ProcessingTimeoutTrigger.of(EventTimeTrigger.create(), ofMillis(100)))
                .sum("value"));
        Event[] events = LongStream.range(0, 300)
                .mapToObj(time -> event(1, time * 7 % 300, 1))
                .toArray(Event[]::new);
        try (Restarts restarts = new Restarts(early, at(1))) {
            restarts.job().send(events);
            restarts.restart(early, at(2)).send(events);
            restarts.job().watermark(99);
            assertThat(restarts.job().takeResults()).hasSize(100);
            restarts.restart(early, at(1), true, List.of()).advanceClock(200);
            assertThat(restarts.job().takeResults())
                    .containsExactlyInAnyOrderElementsOf(LongStream.range(100, 300)
                            .mapToObj(time -> "probe: " + event(1, time, 2) + " @" + time)
                            .toList());
        }
    }

    @Example
    public void takesMoreInputAfterItWasDrained() throws Exception {
        try (Restarts restarts = new Restarts(tumbling(10), at(1))) {
            restarts.job().send(event(1, 5, 1));
            restarts.job().finish();
            restarts.restart(tumbling(10), at(1)).send(event(1, 25, 2));
            restarts.job().watermark(30);
            assertThat(restarts.job().takeResults()).containsExactly("probe: " + event(1, 25, 2) + " @29");
        }
    }

    private static Definition tumbling(long size) {
        return windowed(keyed ->
                keyed.window(TumblingEventTimeWindows.of(ofMillis(size))).sum("value"));
    }

    private static Definition windowed(Function<KeyedStream<Event, Long>, SingleOutputStreamOperator<?>> operator) {
        return events -> List.of(operator.apply(events.keyBy(Event::key)).uid("probe"));
    }

    @Example
    public void refusesEditsThatChangeWhatStateMeans() throws Exception {
        var ten = TumblingEventTimeWindows.of(ofMillis(10));
        assertRefused(tumbling(10), tumbling(20), "windows of 10 ms", "windows of 20 ms");
        assertRefused(
                tumbling(10), windowed(keyed -> keyed.window(ten).sum("serial")), "sum of value", "sum of serial");
        assertRefused(tumbling(10), windowed(keyed -> keyed.window(ten).max("value")), "maximum of value");
        assertRefused(
                tumbling(10),
                windowed(keyed -> keyed.window(TumblingProcessingTimeWindows.of(ofMillis(10)))
                        .sum("value")),
                "processing-time");
        assertRefused(
                tumbling(10),
                windowed(keyed -> keyed.window(EventTimeSessionWindows.withGap(ofMillis(10)))
                        .sum("value")),
                "keeps no such state");
        assertRefused(
                tumbling(10),
                events -> List.of(
                        events.keyBy(Event::name).window(ten).sum("value").uid("probe")),
                "by Long",
                "by String");
        assertRefused(
                windowed(keyed -> keyed.countWindow(5).sum("value")),
                windowed(keyed -> keyed.countWindow(2).sum("value")),
                "5 records",
                "2 records");
        Definition value = Probe.swapping(Types.INT, Event::value);
        assertRefused(
                value,
                Probe.byKey((event, states) -> states.getListState(new ListStateDescriptor<>("value", Types.INT))),
                "stored as value",
                "now list");
        assertRefused(value, Probe.swapping(Types.STRING, Event::name), "Integer", "String");
        assertRefused(value, events -> List.of(events.map(Event::name).uid("probe")), "keeps no such state");
    }

    private void assertRefused(Definition before, Definition after, String... fragments) throws Exception {
        try (Restarts restarts = new Restarts(before, at(1))) {
            restarts.job().send(event(1, 0, 1), event(2, 0, 2));
            assertThatThrownBy(() -> restarts.restart(after, at(1)).send(event(1, 0, 1)))
                    .rootCause()
                    .hasMessageContainingAll(fragments)
                    .hasMessageContaining("Cannot restore the state")
                    .isInstanceOf(IncompatibleStateException.class);
        }
    }

    @Example
    public void migratesValuesAndKeysAndOperatorState() throws Exception {
        try (Restarts restarts = new Restarts(Evolving.before(), at(2))) {
            restarts.job().send(eachKey(30, 1));
            // The first restore asks for no keyed state, which must survive the change of its keys' type too.
            restarts.restart(Evolving.after(), at(3));
            restarts.restart(Evolving.after(), at(2)).send(eachKey(30, 2));
            List<String> expected = LongStream.range(0, 30)
                    .boxed()
                    .flatMap(Evolving::expected)
                    .sorted()
                    .toList();
            assertThat(restarts.job().takeResults()).isEqualTo(expected);
        }
    }

    @Example
    public void refusesAnUndeclaredRenameAndKeysThatBecomeEqual() throws Exception {
        assertRefused(
                Probe.swapping(TypeInformation.of(Evolving.Before.Order.class), Evolving.Before.Order::of),
                Probe.swapping(TypeInformation.of(Evolving.Careless.Order.class), event -> null),
                "customer",
                "FormerName");
        assertRefused(
                events -> List.of(events.keyBy(event -> new Evolving.Before.Key("same", (int) event.key()))
                        .sum("value")
                        .uid("probe")),
                events -> List.of(events.keyBy(event -> new Evolving.Careless.Key("same"))
                        .sum("value")
                        .uid("probe")),
                "now equal");
    }

    @Example
    public void refusesAStoredConstantThatIsGone() throws Exception {
        Definition unused = Probe.swapping(
                TypeInformation.of(Evolving.Before.Status.class), event -> Evolving.Before.Status.UNUSED);
        try (Restarts restarts = new Restarts(unused, at(1))) {
            restarts.job().send(event(1, 0, 1));
            Definition after = Probe.swapping(TypeInformation.of(Evolving.After.Status.class), event -> null);
            assertThatThrownBy(() -> restarts.restart(after, at(1)).send(event(1, 0, 1)))
                    .cause()
                    .isInstanceOf(IncompatibleStateException.class)
                    .hasMessageContainingAll("\"value\"", "UNUSED");
        }
    }

    @Example
    public void stateMayGainAndLoseATimeToLive() throws Exception {
        Definition lasting = Probe.swapping(Types.LONG, Event::time);
        Definition expiring = Probe.byKey((event, states) -> {
            var descriptor = new ValueStateDescriptor<>("value", Types.LONG);
            descriptor.enableTimeToLive(StateTtlConfig.newBuilder(ofMillis(100)).build());
            return states.getState(descriptor).value();
        });
        try (Restarts restarts = new Restarts(lasting, at(1))) {
            restarts.job().send(event(1, 7, 0));
            restarts.job().advanceClock(1000);
            restarts.restart(expiring, at(1)).send(event(1, 0, 0));
            assertThat(restarts.job().takeResults()).containsExactly("probe: 7 @0");
            restarts.job().advanceClock(1099);
            restarts.restart(lasting, at(1)).send(event(1, 8, 0));
            assertThat(restarts.job().takeResults()).containsExactly("probe: 7 @8");
            restarts.restart(expiring, at(1)).send(event(1, 0, 0));
            restarts.job().advanceClock(1199);
            restarts.job().send(event(1, 0, 0));
            assertThat(restarts.job().takeResults()).containsExactly("probe: 8 @0", "probe: null @0");
        }
    }
}
