package dev.headrace.compatibility.cep;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.cep.AfterMatchSkipStrategy;
import dev.headrace.cep.CEP;
import dev.headrace.cep.Feed;
import dev.headrace.cep.Pattern;
import dev.headrace.cep.functions.RuleError;
import dev.headrace.cep.pattern.IterativeCondition;
import dev.headrace.cep.pattern.SimpleCondition;
import dev.headrace.cep.rules.Rules;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.StateRecoveryOptions;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.datastream.job.SavepointFormatType;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Partial matches in savepoints, on both back ends. The stored savepoint names this class, so it keeps its package. */
class CepStateTest {
    private static final int TO_THE_END = Integer.MAX_VALUE;
    private static final OutputTag<String> TIMEOUTS = new OutputTag<>("timeouts", Types.STRING);

    public record Event(String key, int kind, long time, String payload) implements Serializable {}

    @TempDir
    Path folder;

    // A savepoint that is to hold the rules must wait for their source too.
    private CountDownLatch rulesSent = new CountDownLatch(0);

    /** One job, run in parts, each of which goes on from the savepoint of the one before. */
    private final class Parts {
        final List<Event> events;
        final List<String> results = new ArrayList<>();
        String savepoint;

        Parts(List<Event> events) {
            this.events = events;
        }

        Parts run(String backend, int parallelism, int stop, Function<DataStream<Event>, DataStream<String>> job)
                throws Exception {
            Configuration settings = new Configuration();
            settings.setString("state.backend.type", backend);
            if (savepoint != null) {
                settings.set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint);
            }
            StreamExecutionEnvironment env =
                    StreamExecutionEnvironment.getExecutionEnvironment(settings).setParallelism(parallelism);
            CountDownLatch stopped = new CountDownLatch(1);
            SharedHandle<List<String>> out = SharedHandle.of(Collections.synchronizedList(results));
            Feed<Event> feed = new Feed<>(
                    TypeInformation.of(Event.class),
                    new ArrayList<>(events),
                    new ArrayList<>(events.stream().map(Event::time).toList()),
                    20,
                    stop,
                    SharedHandle.of(stopped));
            job.apply(env.fromSource(feed, WatermarkStrategy.noWatermarks(), "feed")
                            .setParallelism(1)
                            .uid("feed"))
                    .map(line -> out.get().add(line))
                    .sinkTo(new DiscardingSink<>());
            if (stop == TO_THE_END) {
                env.execute();
                return this;
            }
            CountDownLatch sent = savepoint == null ? rulesSent : stopped;
            try (JobClient client = env.executeAsync()) {
                var unused = client.getJobExecutionResult().whenComplete((result, failure) -> {
                    stopped.countDown();
                    sent.countDown();
                });
                stopped.await();
                sent.await();
                savepoint = client.stopWithSavepoint(false, folder.toString(), SavepointFormatType.CANONICAL)
                        .get();
            }
            return this;
        }

        long savepointBytes() throws IOException {
            try (Stream<Path> files = Files.walk(Path.of(savepoint))) {
                return files.filter(Files::isRegularFile)
                        .mapToLong(file -> file.toFile().length())
                        .sum();
            }
        }
    }

    private static List<Event> randomEvents() {
        Random random = new Random(3);
        return IntStream.range(0, 3000)
                .mapToObj(i -> new Event("k" + random.nextInt(20), random.nextInt(4), i + random.nextInt(15), ""))
                .toList();
    }

    private static SimpleCondition<Event> is(int kind) {
        return SimpleCondition.of(event -> event.kind() == kind);
    }

    private static Function<DataStream<Event>, DataStream<String>> matching(Pattern<Event, ?> pattern) {
        return matching("pattern", pattern);
    }

    private static Function<DataStream<Event>, DataStream<String>> matching(String uid, Pattern<Event, ?> pattern) {
        return events -> {
            SingleOutputStreamOperator<String> matches = CEP.pattern(events.keyBy(Event::key), pattern)
                    .select(
                            TIMEOUTS,
                            (partial, deadline) -> "timeout " + deadline + partial,
                            Types.STRING,
                            Object::toString)
                    .uid(uid);
            return matches.union(matches.getSideOutput(TIMEOUTS));
        };
    }

    private void assertSameInParts(String first, String second, Function<DataStream<Event>, DataStream<String>> job)
            throws Exception {
        List<String> whole = new Parts(randomEvents()).run("hashmap", 1, TO_THE_END, job).results;
        Parts parts = new Parts(randomEvents())
                .run(first, 1, 1000, job)
                .run(second, 3, 2000, job)
                .run(first, 2, TO_THE_END, job);
        assertThat(whole).hasSizeGreaterThan(300);
        assertThat(parts.results.stream().sorted().toList())
                .isEqualTo(whole.stream().sorted().toList());
    }

    @ParameterizedTest
    @CsvSource({"hashmap,hashmap", "rocksdb,rocksdb", "hashmap,rocksdb"})
    void partialMatchesSurviveRestoresAndRescaling(String first, String second) throws Exception {
        Pattern<Event, Event> branching = Pattern.<Event>begin("a")
                .where(is(0))
                .followedByAny("b")
                .where(is(1))
                .oneOrMore()
                .followedBy("c")
                .where(is(2))
                .notFollowedBy("d")
                .where(is(3))
                .within(ofMillis(200));
        assertSameInParts(first, second, matching(branching));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void matchesThatWaitForEarlierOnesSurviveToo(String backend) throws Exception {
        Pattern<Event, Event> overtaking = Pattern.<Event>begin("a", AfterMatchSkipStrategy.skipToNext())
                .followedBy("b")
                .where(new SameKind());
        assertSameInParts(backend, backend, matching(overtaking));
    }

    @Test
    void eventsKeepTheirOrderWhenManyWait() throws Exception {
        Random random = new Random(5);
        // All within the watermark's lag, so that they wait until the end.
        List<Event> events = IntStream.range(0, 40_000)
                .mapToObj(i ->
                        new Event("k" + random.nextInt(500), random.nextInt(4), i / 4000 + random.nextInt(8), "" + i))
                .toList();
        Comparator<Event> byKind = Comparator.comparingInt(Event::kind);
        List<String> expected = new ArrayList<>();
        for (List<Event> ofKey : events.stream()
                .sorted(Comparator.comparingLong(Event::time).thenComparing(byKind))
                .collect(Collectors.groupingBy(Event::key))
                .values()) {
            IntStream.range(1, ofKey.size())
                    .forEach(i -> expected.add(
                            ofKey.get(i - 1).payload() + " " + ofKey.get(i).payload()));
        }
        Function<DataStream<Event>, DataStream<String>> neighbours = stream -> CEP.pattern(
                        stream.keyBy(Event::key), Pattern.<Event>begin("a").next("b"), (a, b) -> a.kind() - b.kind())
                .select(match -> match.get("a").get(0).payload() + " "
                        + match.get("b").get(0).payload());

        for (String backend : List.of("hashmap", "rocksdb")) {
            assertThat(new Parts(events)
                            .run(backend, 1, TO_THE_END, neighbours).results.stream()
                                    .sorted()
                                    .toList())
                    .isEqualTo(expected.stream().sorted().toList());
        }
    }

    private static final class SameKind extends IterativeCondition<Event> {
        private static final long serialVersionUID = 1L;

        @Override
        public boolean filter(Event event, Context<Event> context) throws Exception {
            return context.getEventsForPattern("a").iterator().next().kind() == event.kind();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void rulesAndTheirPartialMatchesSurvive(String backend) throws Exception {
        assertSameInParts(backend, backend, this::changingRules);
    }

    private DataStream<String> changingRules(DataStream<Event> events) {
        String rule = """
                {"name": "%s", "version": %d, "within": "200 ms", "steps": [
                  {"name": "a", "where": "event.kind == %d", "times": 2}, {"name": "b", "where": "event.kind == 3"}]}""";
        List<String> rules = List.of(
                rule.formatted("x", 1, 0),
                rule.formatted("y", 1, 1),
                rule.formatted("x", 2, 2),
                rule.formatted("y", 2, 0));
        // Rules are sent once, ahead of their time, so later parts know them only from the savepoint.
        DataStream<String> changes = rulesAt(events, rules, List.of(0L, 1L, 950L, 2500L));
        return Rules.match(events.keyBy(Event::key), changes)
                .rulesInEventTime()
                .process((match, out) -> out.collect(match.toString()), Types.STRING)
                .uid("matches");
    }

    /** The fixture is never made again, and the job never changes: a later format gets a fixture of its own. */
    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void aSavepointInTheFirstFormatIsRestored(String backend) throws Exception {
        List<Event> events = randomEvents().subList(0, 1500);
        List<String> whole = new Parts(events).run("hashmap", 1, TO_THE_END, this::firstFormatJob).results;
        Parts parts = new Parts(events).run("hashmap", 2, 1000, this::firstFormatJob);
        int before = parts.results.size();
        parts.savepoint =
                Path.of("src/test/resources/cep/format-1").toAbsolutePath().toString();
        parts.run(backend, 3, TO_THE_END, this::firstFormatJob);
        assertThat(parts.results).hasSizeGreaterThan(before + 300);
        assertThat(parts.results.stream().sorted().toList())
                .isEqualTo(whole.stream().sorted().toList());
    }

    /** Every kind of step, since partial matches are stored with the numbers of the automaton's states. */
    private DataStream<String> firstFormatJob(DataStream<Event> events) {
        Pattern<Event, Event> group = Pattern.<Event>begin("b")
                .where(is(1))
                .optional()
                .followedBy("c")
                .where(is(2));
        Pattern<Event, Event> grouped = Pattern.<Event>begin("a")
                .where(is(0))
                .followedByAny(group)
                .times(1, 2)
                .notNext("n")
                .where(is(0))
                .followedBy("d")
                .where(is(3))
                .within(ofMillis(200));
        Pattern<Event, Event> greedy = Pattern.<Event>begin("a")
                .where(is(0))
                .oneOrMore()
                .greedy()
                .until(is(3))
                .followedBy("b")
                .where(is(1))
                .notFollowedBy("n")
                .where(is(2))
                .within(ofMillis(200));
        Pattern<Event, Event> overtaking = Pattern.<Event>begin("a", AfterMatchSkipStrategy.skipToNext())
                .followedBy("b")
                .where(new SameKind());
        return changingRules(events)
                .union(
                        matching("grouped", grouped).apply(events),
                        matching("greedy", greedy).apply(events),
                        matching("overtaking", overtaking).apply(events));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void aChangedPatternIsRefusedUnlessOnlyItsConditionsAndLimitsChanged(String backend) throws Exception {
        List<Event> events = List.of(
                new Event("k", 0, 1, ""),
                new Event("j", 0, 90, ""),
                new Event("other", 3, 120, ""),
                new Event("k", 2, 130, ""),
                new Event("j", 2, 130, ""));
        Parts parts = new Parts(events)
                .run(
                        backend,
                        1,
                        3,
                        matching(Pattern.<Event>begin("a")
                                .where(is(0))
                                .followedBy("b")
                                .where(is(1))
                                .within(ofMillis(500))));

        assertThatThrownBy(() -> parts.run(
                        backend,
                        1,
                        TO_THE_END,
                        matching(Pattern.<Event>begin("a")
                                .where(is(0))
                                .times(2)
                                .followedBy("b")
                                .within(ofMillis(500)))))
                .hasStackTraceContaining("partial matches of \"a\" followedBy \"b\"");
        parts.run(
                backend,
                1,
                TO_THE_END,
                matching(Pattern.<Event>begin("a")
                        .where(is(0))
                        .followedBy("b")
                        .where(is(2))
                        .within(ofMillis(50))));
        assertThat(parts.results)
                .containsExactlyInAnyOrder(
                        "timeout 51" + Map.of("a", List.of(events.get(0))),
                        "{a=[" + events.get(1) + "], b=[" + events.get(4) + "]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void eventsAreStoredOnceAndReleasedWhenTheyExpire(String backend) throws Exception {
        Random random = new Random(4);
        List<Event> events = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            events.add(new Event(
                    "k" + i % 10,
                    0,
                    i,
                    random.ints(5000, 'a', 'z').mapToObj(Character::toString).collect(Collectors.joining())));
        }
        Stream.of(300, 2000, 2001).forEach(time -> events.add(new Event("other", 3, time, "")));
        Function<DataStream<Event>, DataStream<String>> job = stream -> CEP.pattern(
                        stream.keyBy(Event::key),
                        Pattern.<Event>begin("a")
                                .where(is(0))
                                .oneOrMore()
                                .followedBy("b")
                                .where(is(1))
                                .within(ofMillis(900)))
                .select(Object::toString)
                .uid("pattern");

        // Each key's 20 events are in 210 partial matches.
        Parts parts = new Parts(events).run(backend, 1, 201, job);
        assertThat(parts.savepointBytes()).isBetween(500_000L, 1_200_000L);
        assertThat(parts.run(backend, 1, 202, job).savepointBytes()).isLessThan(5000L);
    }

    @Test
    void aRestoredRuleThatNoLongerSuitsTheJobIsReported() throws Exception {
        String rule = """
                {"name": "r", "version": 1, "within": "1 h", "steps": [{"name": "a", "where": {"condition": "old"}}, {"name": "b"}]}""";
        Function<String, Function<DataStream<Event>, DataStream<String>>> registering = condition -> events -> {
            OutputTag<RuleError> errors = new OutputTag<>("errors", TypeInformation.of(RuleError.class));
            SingleOutputStreamOperator<String> matches = Rules.match(
                            events.keyBy(Event::key), rulesAt(events, List.of(rule), List.of(0L)))
                    .rulesInEventTime()
                    .withCondition(condition, is(0))
                    .sideOutputErrors(errors)
                    .process((match, out) -> out.collect(match.rule()), Types.STRING)
                    .uid("matches");
            return matches.union(matches.getSideOutput(errors).map(RuleError::message));
        };
        List<Event> events =
                List.of(new Event("k", 0, 1, ""), new Event("other", 3, 100, ""), new Event("k", 1, 200, ""));

        Parts parts = new Parts(events)
                .run("hashmap", 1, 2, registering.apply("old"))
                .run("hashmap", 2, TO_THE_END, registering.apply("new"));

        assertThat(parts.results)
                .singleElement()
                .asString()
                .contains("no longer suits the job", "names the condition \"old\"");
    }

    private DataStream<String> rulesAt(DataStream<Event> events, List<String> rules, List<Long> times) {
        rulesSent = new CountDownLatch(1);
        Feed<String> feed = new Feed<>(
                Types.STRING,
                new ArrayList<>(rules),
                new ArrayList<>(times),
                20,
                TO_THE_END,
                SharedHandle.of(rulesSent));
        return events.getExecutionEnvironment()
                .fromSource(feed, WatermarkStrategy.noWatermarks(), "rules")
                .setParallelism(1)
                .uid("rules");
    }
}
