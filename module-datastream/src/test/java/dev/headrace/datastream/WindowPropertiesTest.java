package dev.headrace.datastream;

import static dev.headrace.datastream.Play.labelled;
import static dev.headrace.datastream.Play.line;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.WindowModel.Firing;
import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.Mergeable;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.windowing.AlignedWindows;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.EventTimeTrigger;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.datastream.windowing.ProcessWindowFunction;
import dev.headrace.datastream.windowing.PurgingTrigger;
import dev.headrace.datastream.windowing.SessionWindowTimeGapExtractor;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.BeforeTry;

/** Every kind of window against a brute-force model. The function decides whether sliding windows are sliced. */
@SuppressWarnings("serial")
class WindowPropertiesTest {
    private static final OutputTag<Play> LATE = new OutputTag<>("late") {};

    private final List<DataStream<String>> actual = new ArrayList<>();
    private final List<String> expected = new ArrayList<>();

    @BeforeTry
    void reset() {
        actual.clear();
        expected.clear();
    }

    @Property(tries = 60, seed = "1", shrinking = ShrinkingMode.OFF)
    void tumblingAndSlidingWindows(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int parallelism)
            throws Exception {
        Random random = new Random(seed);
        List<Play> script = Play.script(random, 200);
        int slide = 1 + random.nextInt(25);
        int size = random.nextInt(5) == 0 ? slide : 1 + random.nextInt(6 * slide);
        int offset = random.nextInt(2 * slide - 1) - slide + 1;
        long lateness = random.nextInt(4) == 0 ? random.nextInt(30) : 0;
        AlignedWindows assigner = size == slide
                ? TumblingEventTimeWindows.of(ofMillis(size), ofMillis(offset))
                : SlidingEventTimeWindows.of(ofMillis(size), ofMillis(slide), ofMillis(offset));
        DataStream<Play> plays = Play.stream(Play.environment(parallelism), script);
        Supplier<WindowedStream<Play, Long, TimeWindow>> windows =
                () -> plays.keyBy(Play::key).window(assigner).allowedLateness(ofMillis(lateness));
        WindowModel model = WindowModel.aligned(script, size, slide, offset, lateness);

        expectOrderFreeResults(windows, model, lateness == 0);
        expect(
                "inOrder",
                windows.get().sideOutputLateData(LATE).aggregate(new Serials()),
                model,
                firing -> Play.serials(firing.plays()));
        List<Play> unkeyed = script.stream()
                .map(p -> new Play(0, p.time(), p.serial(), p.value(), p.watermark()))
                .toList();
        expect(
                "all",
                plays.windowAll(assigner).sideOutputLateData(LATE).aggregate(new Serials()),
                WindowModel.aligned(unkeyed, size, slide, offset, 0),
                firing -> Play.serials(firing.plays()));
        check();
    }

    @Property(tries = 50, seed = "2", shrinking = ShrinkingMode.OFF)
    void sessions(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int parallelism, @ForAll boolean dynamic)
            throws Exception {
        Random random = new Random(seed);
        List<Play> script = Play.script(random, 200);
        int base = 1 + random.nextInt(15);
        SessionWindowTimeGapExtractor<Play> gap = play -> dynamic ? base + 4L * play.value() * play.value() : base;
        long lateness = random.nextInt(4) == 0 ? random.nextInt(30) : 0;
        WindowAssigner<? super Play, TimeWindow> assigner =
                dynamic ? EventTimeSessionWindows.withDynamicGap(gap) : EventTimeSessionWindows.withGap(ofMillis(base));
        KeyedStream<Play, Long> plays =
                Play.stream(Play.environment(parallelism), script).keyBy(Play::key);

        expectOrderFreeResults(
                () -> plays.window(assigner).allowedLateness(ofMillis(lateness)),
                WindowModel.sessions(script, gap, lateness),
                lateness == 0);
        check();
    }

    @Property(tries = 20, seed = "3", shrinking = ShrinkingMode.OFF)
    void countAndGlobalWindows(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int parallelism)
            throws Exception {
        Random random = new Random(seed);
        List<Play> script = Play.script(random, 150);
        int size = 1 + random.nextInt(7);
        int slide = 1 + random.nextInt(7);
        KeyedStream<Play, Long> plays =
                Play.stream(Play.environment(parallelism), script).keyBy(Play::key);
        actual.add(labelled("tumbling", plays.countWindow(size).aggregate(new Serials())));
        actual.add(labelled("processed", plays.countWindow(size).process(new Describe<>())));
        actual.add(labelled("sliding", plays.countWindow(size, slide).aggregate(new Serials())));
        actual.add(labelled(
                "end",
                plays.window(GlobalWindows.createWithEndOfStreamTrigger()).process(new Describe<>())));

        script.stream().collect(Collectors.groupingBy(Play::key)).forEach((key, ofKey) -> {
            for (int seen = 1; seen <= ofKey.size(); seen++) {
                List<Integer> last = Play.serials(ofKey.subList(Math.max(0, seen - size), seen));
                if (seen % size == 0) {
                    expected.add(line("tumbling", last, Long.MAX_VALUE));
                    expected.add(line("processed", key + " GlobalWindow " + last, Long.MAX_VALUE));
                }
                if (seen % slide == 0) {
                    expected.add(line("sliding", last, Long.MAX_VALUE));
                }
            }
            expected.add(line("end", key + " GlobalWindow " + Play.serials(ofKey), Long.MAX_VALUE));
        });
        check();
    }

    private void expectOrderFreeResults(
            Supplier<WindowedStream<Play, Long, TimeWindow>> plain, WindowModel model, boolean firesOnce) {
        Supplier<WindowedStream<Play, Long, TimeWindow>> windows =
                () -> plain.get().sideOutputLateData(LATE);
        expect(
                "sum",
                windows.get().sum("value"),
                model,
                firing -> firing.plays().get(0).withValue(values(firing).sum()));
        expect(
                "max",
                windows.get().max("value"),
                model,
                firing -> firing.plays().get(0).withValue(values(firing).max().orElseThrow()));
        expect(
                "minBy",
                windows.get().minBy("value"),
                model,
                firing -> pick(firing, (a, b) -> b.value() < a.value() ? b : a));
        expect(
                "lastMaxBy",
                windows.get().maxBy(3, false),
                model,
                firing -> pick(firing, (a, b) -> b.value() >= a.value() ? b : a));
        expect(
                "mergeable",
                windows.get().aggregate(new Total()),
                model,
                firing -> values(firing).sum());
        expect("process", windows.get().process(new Describe<>()), model, WindowPropertiesTest::describe);
        if (firesOnce) {
            // The same results, from the general operator.
            expect(
                    "triggered",
                    windows.get()
                            .trigger(PurgingTrigger.of(EventTimeTrigger.create()))
                            .process(new Describe<>()),
                    model,
                    WindowPropertiesTest::describe);
        }
    }

    private <T> void expect(
            String label, SingleOutputStreamOperator<T> results, WindowModel model, Function<Firing, Object> result) {
        actual.add(labelled(label, results));
        actual.add(labelled(label + " late", results.getSideOutput(LATE).map(Play::serial)));
        model.firings.forEach(firing -> expected.add(line(label, result.apply(firing), firing.end() - 1)));
        model.late.forEach(play -> expected.add(line(label + " late", play.serial(), play.time())));
    }

    private void check() throws Exception {
        assertThat(expected).isNotEmpty();
        assertThat(Play.sortedResults(actual)).isEqualTo(Play.sorted(expected));
    }

    private static IntStream values(Firing firing) {
        return firing.plays().stream().mapToInt(Play::value);
    }

    private static Play pick(Firing firing, BinaryOperator<Play> better) {
        return firing.plays().stream().reduce(better).orElseThrow();
    }

    private static String describe(Firing firing) {
        return firing.key() + " " + new TimeWindow(firing.start(), firing.end()) + " " + Play.serials(firing.plays());
    }

    /** Shows the order of arrival, and so cannot be sliced. */
    private static final class Serials implements AggregateFunction<Play, List<Integer>, String> {
        @Override
        public List<Integer> createAccumulator() {
            return new ArrayList<>();
        }

        @Override
        public List<Integer> add(Play play, List<Integer> serials) {
            serials.add(play.serial());
            return serials;
        }

        @Override
        public String getResult(List<Integer> serials) {
            return serials.toString();
        }

        @Override
        public List<Integer> merge(List<Integer> first, List<Integer> second) {
            throw new UnsupportedOperationException();
        }
    }

    /** Its merge spoils one argument and returns the other, as it may. */
    private static final class Total implements AggregateFunction<Play, long[], Long>, Mergeable {
        @Override
        public long[] createAccumulator() {
            return new long[1];
        }

        @Override
        public long[] add(Play play, long[] total) {
            total[0] += play.value();
            return total;
        }

        @Override
        public Long getResult(long[] total) {
            return total[0];
        }

        @Override
        public long[] merge(long[] first, long[] second) {
            second[0] += first[0];
            first[0] = -1000;
            return second;
        }
    }

    private static final class Describe<W extends Window> extends ProcessWindowFunction<Play, String, Long, W> {
        @Override
        public void process(Long key, Context context, Iterable<Play> plays, Collector<String> out) {
            out.collect(key + " " + context.window() + " "
                    + Play.serials(plays).stream().sorted().toList());
        }
    }
}
