package dev.headrace.cep;

import static dev.headrace.cep.Script.all;
import static dev.headrace.cep.Script.begin;
import static dev.headrace.cep.Script.is;
import static dev.headrace.cep.Script.stream;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.cep.Script.Event;
import dev.headrace.cep.functions.PatternProcessFunction;
import dev.headrace.cep.functions.RichPatternSelectFunction;
import dev.headrace.cep.pattern.IterativeCondition;
import dev.headrace.cep.pattern.MalformedPatternException;
import dev.headrace.cep.pattern.RichIterativeCondition;
import dev.headrace.cep.pattern.SimpleCondition;
import dev.headrace.cep.pattern.WithinType;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What surrounds the matching itself, which the compatibility module checks on random patterns. */
class PatternTest {
    private static final OutputTag<String> SIDE = new OutputTag<>("side", Types.STRING);

    private static List<String> results(PatternStream<Event> stream) throws Exception {
        SingleOutputStreamOperator<String> matches =
                stream.select(SIDE, (partial, deadline) -> "timeout " + partial + " " + deadline, Object::toString);
        return all(matches.union(matches.getSideOutput(SIDE)));
    }

    private static List<String> results(String script, Pattern<Event, ?> pattern) throws Exception {
        return results(CEP.pattern(stream(script), pattern));
    }

    private static Pattern<Event, Event> aThenB() {
        return begin("a").followedBy("b").where(is("b"));
    }

    @Test
    void everyMatchOfALoopBeforeAnAbsenceIsEmitted() throws Exception {
        assertThat(results(
                        "a@1 a@2 c@20000",
                        begin("a").oneOrMore().notFollowedBy("b").where(is("b")).within(Duration.ofSeconds(10))))
                .containsExactlyInAnyOrder("{a=[a@1]}", "{a=[a@1, a@2]}", "{a=[a@2]}");
    }

    @ParameterizedTest
    @ValueSource(longs = {-500, 0, 1})
    void timeRunsOutForAQuietKeyWheneverItStarted(long start) throws Exception {
        String script = "a@" + start + " other:c@1000";
        assertThat(results(script, begin("a").notFollowedBy("b").where(is("b")).within(ofMillis(100))))
                .containsExactly("{a=[a@" + start + "]}");
        for (WithinType type : WithinType.values()) {
            assertThat(results(script, aThenB().within(ofMillis(100), type)))
                    .containsExactly("timeout {a=[a@" + start + "]} " + (start + 100));
        }
    }

    @Test
    void aLoopsGapHoldsBetweenItsEvents() throws Exception {
        assertThat(results("a@1 a@5 a@50", begin("a").timesOrMore(2, ofMillis(10))))
                .filteredOn(line -> !line.startsWith("timeout"))
                .containsExactly("{a=[a@1, a@5]}");
    }

    @Test
    void theTimeLimitOfAGroupHoldsForTheWholePattern() throws Exception {
        assertThat(results(
                        "a@1 b@2 c@50",
                        Pattern.begin(aThenB().within(ofMillis(10)))
                                .followedBy("c")
                                .where(is("c"))))
                .containsExactly("timeout {a=[a@1], b=[b@2]} 11");
    }

    @Test
    void optionalCountsAfterAQuantifierAndNotBefore() throws Exception {
        assertThat(results("a@1", aThenB().optional().oneOrMore())).isEmpty();
        assertThat(results("a@1", aThenB().oneOrMore().optional())).containsExactly("{a=[a@1]}");
        assertThat(results("a@1", aThenB().times(0, 2))).containsExactly("{a=[a@1]}");
    }

    @Test
    void notFollowedByReachesIntoARangeAfterIt() throws Exception {
        Pattern<Event, Event> pattern = begin("a")
                .notFollowedBy("n")
                .where(is("n"))
                .followedBy("b")
                .where(is("b"))
                .times(1, 2);
        assertThat(results("a@1 b@2 x@3 n@4 b@5", pattern)).containsExactly("{a=[a@1], b=[b@2]}");
    }

    @Test
    void notNextDoesNotForbidWhatAGreedyLoopTakes() throws Exception {
        SkipPastLastStrategy skip = AfterMatchSkipStrategy.skipPastLastEvent();
        Pattern<Event, Event> burst = Pattern.<Event>begin("a", skip)
                .where(is("a"))
                .oneOrMore()
                .consecutive()
                .greedy()
                .notNext("more")
                .where(is("a"));
        assertThat(results("a@1 a@2 a@3 x@4", burst)).containsExactly("{a=[a@1, a@2, a@3]}");
    }

    @Test
    void anEventThatItsSenderReusesIsKeptAsItWas() throws Exception {
        DataStream<long[]> events = Script.environment()
                .fromData(3L)
                .flatMap(
                        (count, out) -> {
                            for (long[] reused = {1}; reused[0] <= count; reused[0]++) {
                                out.collect(reused);
                            }
                        },
                        TypeInformation.of(long[].class));
        assertThat(all(CEP.pattern(events, Pattern.<long[]>begin("a").next("b"))
                        .inProcessingTime()
                        .select(match -> match.get("a").get(0)[0], Types.LONG)))
                .containsExactly(1L, 2L);
    }

    @Test
    void anonymousFunctionsLeaveTheirEnclosingInstanceBehind() throws Exception {
        Pattern<Event, Event> pattern = Pattern.<Event>begin("a").where(new SimpleCondition<>() {
            private static final long serialVersionUID = 1L;

            @Override
            public boolean filter(Event event) {
                return event.time() > 1;
            }
        });
        assertThat(all(CEP.pattern(stream("a@1 a@2"), pattern).process(new PatternProcessFunction<Event, String>() {
                    private static final long serialVersionUID = 1L;

                    @Override
                    public void processMatch(
                            Map<String, List<Event>> match,
                            PatternProcessFunction.Context context,
                            Collector<String> out) {
                        out.collect(match.toString());
                    }
                })))
                .containsExactly("{a=[a@2]}");
    }

    @Test
    void eventsAreMatchedByTimeThenByTheComparator() throws Exception {
        Pattern<Event, Event> pattern =
                begin("a").next("b").where(is("b")).next("c").where(is("c"));
        String script = "c@7 b@5 a@5";
        assertThat(results(CEP.pattern(stream(Script.environment(), script, 10), pattern)))
                .isEmpty();
        assertThat(results(CEP.pattern(
                        stream(Script.environment(), script, 10),
                        pattern,
                        (x, y) -> x.kind().compareTo(y.kind()))))
                .containsExactly("{a=[a@5], b=[b@5], c=[c@7]}");
    }

    @Test
    void anEventAtTheWatermarkIsLate() throws Exception {
        OutputTag<Event> late = new OutputTag<>("late", TypeInformation.of(Event.class));
        SingleOutputStreamOperator<String> matches = CEP.pattern(stream("a@5 b@4 b@5"), aThenB())
                .sideOutputLateData(late)
                .select(Object::toString);
        assertThat(all(matches.union(matches.getSideOutput(late).map(event -> "late " + event))))
                .containsExactlyInAnyOrder("late b@4", "{a=[a@5], b=[b@5]}");
    }

    @Test
    void aStreamWithoutTimestampsIsAnError() {
        assertThatThrownBy(() -> results(CEP.pattern(Script.environment().fromData(Script.parse("a@1")), aThenB())))
                .hasStackTraceContaining("assignTimestampsAndWatermarks");
    }

    @Test
    void processingTimeNeedsNoTimestampsAndEndsWithTheInput() throws Exception {
        Pattern<Event, Event> pattern =
                aThenB().notFollowedBy("c").where(is("c")).within(Duration.ofHours(1));
        DataStream<Event> events = Script.environment().fromData(Script.parse("a@9 b@1 c@1 a@2 b@3"));
        assertThat(results(CEP.pattern(events, pattern).inProcessingTime())).containsExactly("{a=[a@2], b=[b@3]}");
        assertThat(results(CEP.pattern(
                                stream("a@9 b@1 c@1 a@2 b@3"),
                                pattern,
                                (x, y) -> x.key().compareTo(y.key()))
                        .inProcessingTime()))
                .containsExactly("{a=[a@2], b=[b@3]}");
    }

    @Test
    void theClockEndsAnAbsenceWhileTheInputIsOpen() throws Exception {
        DataStream<Event> events = Script.environment()
                .fromSource(
                        Source.<Event>of(TypeInformation.of(Event.class), out -> {
                            out.collect(new Event("k", "a", 0));
                            new CountDownLatch(1).await();
                        }),
                        WatermarkStrategy.noWatermarks(),
                        "open");
        assertThat(CEP.pattern(events, begin("a").notFollowedBy("b").within(ofMillis(20)))
                        .inProcessingTime()
                        .select(Object::toString)
                        .executeAndCollect(1))
                .containsExactly("{a=[a@0]}");
    }

    @Test
    void aStreamWithoutKeysIsMatchedAsAWhole() throws Exception {
        DataStream<Event> events = stream(Script.environment().setParallelism(3), "x:a@1 y:b@2", 10)
                .map(event -> event);
        assertThat(results(CEP.pattern(events, aThenB()))).containsExactly("{a=[a@1], b=[b@2]}");
    }

    @Test
    void batchModeMatchesEachKeyFromTheStart() throws Exception {
        StreamExecutionEnvironment env =
                Script.environment().setParallelism(2).setRuntimeMode(RuntimeExecutionMode.BATCH);
        assertThat(results(
                        CEP.pattern(stream(env, "x:b@9 y:a@50 x:a@1 z:a@2 z:b@3", 1), aThenB().within(ofMillis(10)))))
                .containsExactlyInAnyOrder("{a=[a@1], b=[b@9]}", "{a=[a@2], b=[b@3]}", "timeout {a=[a@50]} 60");
    }

    @Test
    void flatFunctionsEmitAnyNumberOfResults() throws Exception {
        SingleOutputStreamOperator<String> steps = CEP.pattern(stream("a@1 b@2 a@3"), aThenB().within(ofMillis(5)))
                .flatSelect(
                        SIDE,
                        (partial, deadline, out) -> out.collect("until " + deadline),
                        Types.STRING,
                        (match, out) -> match.keySet().forEach(out::collect));
        assertThat(all(steps.union(steps.getSideOutput(SIDE)))).containsExactlyInAnyOrder("a", "b", "until 8");
    }

    @Test
    void aFunctionThatChangesAnEventChangesNoOtherMatch() throws Exception {
        DataStream<long[]> events = Script.environment().fromData(new long[] {1}, new long[] {2}, new long[] {3});
        assertThat(all(CEP.pattern(events, Pattern.<long[]>begin("a").followedByAny("b"))
                        .inProcessingTime()
                        .select(match -> match.get("a").get(0)[0] += 10, Types.LONG)))
                .containsExactly(11L, 11L, 12L);
    }

    @Test
    void richConditionsAndFunctionsAreOpenedOnce() throws Exception {
        IterativeCondition<Event> opened = new OpenedOnce();
        assertThat(all(CEP.pattern(
                                stream("a@1 b@2"),
                                begin("a")
                                        .where(opened)
                                        .next("b")
                                        .where(is("x"))
                                        .or(opened))
                        .select(new TaskName())
                        .name("mine")))
                .containsExactly("mine");
    }

    private static final class OpenedOnce extends RichIterativeCondition<Event> {
        private static final long serialVersionUID = 1L;
        private int opened;

        @Override
        public void open(OpenContext context) {
            opened += getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
        }

        @Override
        public boolean filter(Event event, Context<Event> context) {
            return opened == 1;
        }
    }

    private static final class TaskName extends RichPatternSelectFunction<Event, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public String select(Map<String, List<Event>> match) {
            return getRuntimeContext().getTaskInfo().getTaskName();
        }
    }

    @Test
    void aMissedSkipIsAnErrorOnRequest() {
        AfterMatchSkipStrategy skip = AfterMatchSkipStrategy.skipToFirst("b").throwExceptionOnMiss();
        assertThatThrownBy(() -> results(
                        "a@1", Pattern.<Event>begin("a", skip).followedBy("b").optional()))
                .hasStackTraceContaining("Could not skip to step \"b\"");
    }

    @Test
    void aPatternThatExplodesIsStoppedAndNamed() throws Exception {
        String script =
                IntStream.rangeClosed(1, 60).mapToObj(time -> "a@" + time).collect(Collectors.joining(" "));
        assertThatThrownBy(() -> results(
                        script,
                        begin("a")
                                .oneOrMore()
                                .allowCombinations()
                                .followedBy("b")
                                .where(is("b"))))
                .hasStackTraceContaining(
                        "The pattern \"a\"{1, followedByAny} followedBy \"b\" has more than 100000 partial matches for one key");
        assertThat(results(CEP.pattern(stream(script), aThenB()).maxPartialMatches(60)))
                .isEmpty();
        assertThatThrownBy(() -> results(CEP.pattern(stream(script), aThenB()).maxPartialMatches(59)))
                .hasStackTraceContaining("more than 59");
    }

    @Test
    void malformedPatternsAreRefusedWhileTheJobIsBuilt() {
        Map<String, Supplier<Pattern<Event, ?>>> malformed = Map.of(
                "needs within", () -> begin("a").notFollowedBy("b"),
                "occurs twice", () -> begin("a").next(begin("a")),
                "follows an optional one", () -> aThenB().optional().notNext("c"),
                "cannot be optional or repeat", () -> begin("a").notNext("b").times(2),
                "has a quantifier already", () -> begin("a").times(2).oneOrMore(),
                "before consecutive", () -> begin("a").consecutive(),
                "must not be optional",
                        () -> Pattern.begin(begin("a").optional()).oneOrMore(),
                "names the step \"z\"", () -> Pattern.begin("a", AfterMatchSkipStrategy.skipToLast("z")),
                "too large", () -> begin("a").times(1, Integer.MAX_VALUE - 1));
        malformed.forEach((message, pattern) -> assertThatThrownBy(
                        () -> CEP.pattern(stream("a@1"), pattern.get()).select(Object::toString))
                .isInstanceOf(MalformedPatternException.class)
                .hasMessageContaining(message));
    }
}
