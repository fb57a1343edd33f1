package dev.headrace.datastream;

import static dev.headrace.datastream.Play.labelled;
import static dev.headrace.datastream.Play.line;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.datastream.windowing.WindowAssigner;
import dev.headrace.types.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** The joins against nested loops. */
@SuppressWarnings("serial")
class JoinPropertiesTest {
    private static boolean isLeft(Play play) {
        return play.value() < 2;
    }

    /**
     * Whether a record that the watermark has passed is late depends on how far the other side has come. So these two
     * sides hold none.
     */
    private static List<Play> punctual(List<Play> script) {
        List<Play> kept = new ArrayList<>();
        long watermark = Long.MIN_VALUE;
        for (Play play : script) {
            if (play.time() - 1 > watermark) {
                kept.add(play);
                watermark = Math.max(watermark, play.watermark());
            }
        }
        return kept;
    }

    @Property(tries = 60, seed = "4", shrinking = ShrinkingMode.OFF)
    void intervalJoin(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 4) int parallelism,
            @ForAll boolean openBelow,
            @ForAll boolean openAbove)
            throws Exception {
        Random random = new Random(seed);
        List<Play> script = Play.script(random, 400);
        int lower = random.nextInt(80) - 50;
        int upper = lower + random.nextInt(60);
        DataStream<Play> plays = Play.stream(Play.environment(parallelism), script);
        OutputTag<Play> lateLeft = new OutputTag<>("left") {};
        OutputTag<Play> lateRight = new OutputTag<>("right") {};
        KeyedStream.IntervalJoined<Play, Play, Long> join = plays.filter(JoinPropertiesTest::isLeft)
                .keyBy(Play::key)
                .intervalJoin(plays.filter(play -> !isLeft(play)).keyBy(Play::key))
                .between(ofMillis(lower), ofMillis(upper))
                .sideOutputLeftLateData(lateLeft)
                .sideOutputRightLateData(lateRight);
        join = openBelow ? join.lowerBoundExclusive() : join;
        join = openAbove ? join.upperBoundExclusive() : join;
        SingleOutputStreamOperator<String> pairs = join.process(new Pair());

        List<String> actual = Play.sortedResults(List.of(
                labelled("pair", pairs),
                pairs.getSideOutput(lateLeft)
                        .union(pairs.getSideOutput(lateRight))
                        .map(play -> "late " + play.serial())));

        // Which of the overtaken records are late depends on the interleaving; all the others must join in full.
        Set<String> reported = new HashSet<>(actual);
        List<Play> taken = script.stream()
                .filter(play -> !reported.contains("late " + play.serial()))
                .toList();
        long watermark = Long.MIN_VALUE;
        List<String> expected = new ArrayList<>();
        for (Play play : script) {
            if (play.time() < watermark && reported.contains("late " + play.serial())) {
                expected.add("late " + play.serial());
            }
            watermark = Math.max(watermark, play.watermark());
        }
        for (Play left : taken) {
            for (Play right : taken) {
                long distance = right.time() - left.time();
                if (isLeft(left)
                        && !isLeft(right)
                        && left.key() == right.key()
                        && (openBelow ? distance > lower : distance >= lower)
                        && (openAbove ? distance < upper : distance <= upper)) {
                    expected.add(line(
                            "pair",
                            left.serial() + "@" + left.time() + "+" + right.serial() + "@" + right.time(),
                            Math.max(left.time(), right.time())));
                }
            }
        }
        assertThat(actual).isEqualTo(Play.sorted(expected));
    }

    @Property(tries = 30, seed = "5", shrinking = ShrinkingMode.OFF)
    void windowJoinAndCoGroup(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int parallelism, @ForAll boolean sessions)
            throws Exception {
        Random random = new Random(seed);
        List<Play> script = punctual(Play.script(random, 200));
        int slide = 1 + random.nextInt(20);
        int size = slide + random.nextInt(30);
        WindowAssigner<Object, TimeWindow> assigner = sessions
                ? EventTimeSessionWindows.withGap(ofMillis(slide))
                : SlidingEventTimeWindows.of(ofMillis(size), ofMillis(slide));
        DataStream<Play> plays = Play.stream(Play.environment(parallelism), script);
        DataStream<Play> left = plays.filter(JoinPropertiesTest::isLeft);
        DataStream<Play> right = plays.filter(play -> !isLeft(play));

        List<String> actual = Play.sortedResults(List.of(
                labelled(
                        "pair",
                        left.join(right)
                                .where(Play::key)
                                .equalTo(Play::key)
                                .window(assigner)
                                .apply((Play a, Play b) -> a.serial() + "+" + b.serial())),
                labelled(
                        "group",
                        left.coGroup(right)
                                .where(Play::key)
                                .equalTo(Play::key)
                                .window(assigner)
                                .apply(
                                        (a, b, out) ->
                                                out.collect(Play.serials(a).size() + "|"
                                                        + Play.serials(b).size()),
                                        Types.STRING))));

        List<String> expected = new ArrayList<>();
        WindowModel model = sessions
                ? WindowModel.sessions(script, play -> slide, 0)
                : WindowModel.aligned(script, size, slide, 0, 0);
        for (WindowModel.Firing firing : model.firings) {
            List<Play> lefts =
                    firing.plays().stream().filter(JoinPropertiesTest::isLeft).toList();
            List<Play> rights =
                    firing.plays().stream().filter(play -> !isLeft(play)).toList();
            expected.add(line("group", lefts.size() + "|" + rights.size(), firing.end() - 1));
            lefts.forEach(a ->
                    rights.forEach(b -> expected.add(line("pair", a.serial() + "+" + b.serial(), firing.end() - 1))));
        }
        assertThat(actual).isNotEmpty().isEqualTo(Play.sorted(expected));
    }

    private static final class Pair extends ProcessJoinFunction<Play, Play, String> {
        @Override
        public void processElement(Play left, Play right, Context context, Collector<String> out) {
            out.collect(left.serial() + "@" + context.getLeftTimestamp() + "+" + right.serial() + "@"
                    + context.getRightTimestamp());
        }
    }
}
