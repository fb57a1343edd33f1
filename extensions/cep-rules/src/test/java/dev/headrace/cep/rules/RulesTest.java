package dev.headrace.cep.rules;

import static dev.headrace.cep.Script.all;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.cep.Script;
import dev.headrace.cep.Script.Event;
import dev.headrace.cep.functions.RuleError;
import dev.headrace.cep.functions.RuleMatch;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.connector.Source;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest {
    private static final OutputTag<RuleError> ERRORS = new OutputTag<>("errors") {};
    private static final OutputTag<RuleMatch<Event>> TIMEOUTS = new OutputTag<>("timeouts") {};

    /** JSON with single quotes, and backticks for the quotes inside expressions. */
    private static String json(String text) {
        return text.replace('\'', '"').replace('`', '\'');
    }

    private static String rule(String name, int version, String steps) {
        return json("{'name': '%s', 'version': %d, 'within': '100 ms', 'steps': [%s]}".formatted(name, version, steps));
    }

    private static String sequence(String name, int version, String... kinds) {
        return rule(
                name,
                version,
                Stream.of(kinds)
                        .map(kind -> "{'name': '%s', 'where': 'event.kind == `%1$s`'}".formatted(kind))
                        .collect(Collectors.joining(",")));
    }

    private static DataStream<String> timed(StreamExecutionEnvironment env, List<Tuple2<Long, String>> rules) {
        return env.fromData(rules)
                .assignTimestampsAndWatermarks(Script.afterEach(1, (rule, none) -> rule.f0))
                .map(rule -> rule.f1)
                .setParallelism(1);
    }

    private static <T> DataStream<String> lines(RuleStream<T> stream) {
        SingleOutputStreamOperator<String> matches = stream.sideOutputErrors(ERRORS)
                .process(
                        (match, out) -> out.collect(match.rule() + match.version() + " " + match.events()),
                        Types.STRING);
        return matches.union(
                matches.getSideOutput(ERRORS)
                        .map(error -> "error " + error.rule() + error.version() + " " + error.message()),
                matches.getSideOutput(TIMEOUTS)
                        .map(timeout ->
                                "timeout " + timeout.rule() + " " + timeout.events() + " " + timeout.timestamp()));
    }

    private static RuleStream<Event> withRules(String script, String... rules) {
        StreamExecutionEnvironment env = Script.environment();
        return Rules.match(
                        Script.stream(env, script, 1),
                        timed(
                                env,
                                Stream.of(rules)
                                        .map(rule -> Tuple2.of(0L, rule))
                                        .toList()))
                .rulesInEventTime();
    }

    @ParameterizedTest
    @CsvSource({"STREAMING,1", "STREAMING,3", "BATCH,2"})
    void aChangeEndsOnlyItsOwnRulesPartialMatches(RuntimeExecutionMode mode, int parallelism) throws Exception {
        StreamExecutionEnvironment env =
                Script.environment().setParallelism(parallelism).setRuntimeMode(mode);
        DataStream<String> rules = timed(
                env,
                List.of(
                        Tuple2.of(0L, sequence("kept", 1, "a", "b")),
                        Tuple2.of(0L, sequence("replaced", 1, "a", "b")),
                        Tuple2.of(0L, sequence("removed", 1, "a", "b")),
                        Tuple2.of(10L, sequence("replaced", 2, "b", "c")),
                        Tuple2.of(10L, json("{'name': 'removed', 'version': 2, 'remove': true}")),
                        Tuple2.of(11L, sequence("removed", 1, "a", "b"))));
        DataStream<Event> events = Script.stream(env, "x:a@1 x:b@2 y:a@9 y:b@10 y:c@11 x:a@12 other:c@500", 1);

        assertThat(all(lines(Rules.match(events, rules).rulesInEventTime().sideOutputTimeouts(TIMEOUTS))))
                .containsExactlyInAnyOrder(
                        "kept1 {a=[a@1], b=[b@2]}",
                        "replaced1 {a=[a@1], b=[b@2]}",
                        "removed1 {a=[a@1], b=[b@2]}",
                        "kept1 {a=[a@9], b=[b@10]}",
                        "replaced2 {b=[b@10], c=[c@11]}",
                        "timeout kept {a=[a@12]} 112");
    }

    @Test
    void rulesTakeEffectOnArrivalAndDoNotHoldBackTime() throws Exception {
        // The test goes on once a marker has come out, so the job has dealt with all that was sent before.
        SharedHandle<BlockingQueue<String>> rules = SharedHandle.of(new LinkedBlockingQueue<>());
        SharedHandle<BlockingQueue<String>> scripts = SharedHandle.of(new LinkedBlockingQueue<>());
        StreamExecutionEnvironment env = Script.environment();
        DataStream<Event> events = queue(env, scripts)
                .flatMap((script, out) -> Script.parse(script).forEach(out::collect), TypeInformation.of(Event.class))
                .assignTimestampsAndWatermarks(Script.afterEach(1, (event, none) -> event.time()));

        try (CloseableIterator<String> lines =
                lines(Rules.match(events, queue(env, rules))).executeAndCollect()) {
            rules.get().addAll(List.of(sequence("r", 1, "a", "b"), "marker"));
            assertThat(lines.next()).startsWith("error");
            scripts.get().add("a@1 b@2 x@3");
            assertThat(lines.next()).isEqualTo("r1 {a=[a@1], b=[b@2]}");
            rules.get().addAll(List.of(sequence("r", 3, "b", "a"), sequence("r", 2, "a")));
            assertThat(lines.next()).isEqualTo("error r2 Version 3 has replaced this one already.");
            scripts.get().add("a@4 b@5 a@6 x@7");
            assertThat(lines.next()).isEqualTo("r3 {b=[b@5], a=[a@6]}");
        }
    }

    @Test
    void idleEventsDoNotEndEventTime() throws Exception {
        SharedHandle<BlockingQueue<String>> scripts = SharedHandle.of(new LinkedBlockingQueue<>());
        StreamExecutionEnvironment env = Script.environment();
        DataStream<Event> events = queue(env, scripts)
                .flatMap((script, out) -> Script.parse(script).forEach(out::collect), TypeInformation.of(Event.class))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Event>forGenerator(context -> new IdleAfterEach())
                        .withTimestampAssigner((event, none) -> event.time()));
        DataStream<String> rules = env.fromData(sequence("once", 1, "x"), sequence("r", 1, "a", "b"), "marker");
        try (CloseableIterator<String> lines = lines(Rules.match(events, rules)).executeAndCollect()) {
            assertThat(lines.next()).startsWith("error");
            scripts.get().add("a@1 x@2");
            assertThat(lines.next()).isEqualTo("once1 {x=[x@2]}");
            scripts.get().add("b@3");
            assertThat(lines.next()).isEqualTo("r1 {a=[a@1], b=[b@3]}");
        }
    }

    private static final class IdleAfterEach implements WatermarkGenerator<Event> {
        @Override
        public void onEvent(Event event, long time, WatermarkOutput out) {
            out.emitWatermark(new Watermark(time));
            out.markIdle();
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput out) {}
    }

    @Test
    void inBatchModeRulesArriveBeforeEveryEvent() throws Exception {
        StreamExecutionEnvironment env = Script.environment().setRuntimeMode(RuntimeExecutionMode.BATCH);
        DataStream<String> rules = env.fromData(sequence("r", 1, "a"), sequence("r", 2, "a", "b"));
        assertThat(all(lines(Rules.match(Script.stream(env, "x:a@1 y:a@1 y:b@2 x:b@3", 1), rules))))
                .containsExactlyInAnyOrder("r2 {a=[a@1], b=[b@2]}", "r2 {a=[a@1], b=[b@3]}");
    }

    private static DataStream<String> queue(StreamExecutionEnvironment env, SharedHandle<BlockingQueue<String>> queue) {
        return env.fromSource(
                Source.<String>of(Types.STRING, out -> {
                    while (true) {
                        out.collect(queue.get().take());
                    }
                }),
                WatermarkStrategy.noWatermarks(),
                "queue");
    }

    @Test
    void jsonSaysAllThatAPatternCan() throws Exception {
        String rule = json("""
                {'name': 'r', 'version': 1, 'within': 'PT1S', 'skip': {'skipToLast': 'z'}, 'description': 'all of it', 'steps': [
                  {'name': 'a', 'where': {'condition': 'isA'}, 'times': {'min': 2, 'link': 'next', 'greedy': true}, 'until': 'event.time > 90'},
                  {'link': 'followedBy', 'times': 2, 'steps': [
                    {'name': 'b', 'where': 'event.kind == `b` && match.a.all(x, x.time < event.time)'},
                    {'name': 'c', 'link': 'next', 'where': 'event.kind in [`c`]', 'optional': true}]},
                  {'name': 'n', 'link': 'notFollowedBy', 'where': 'event.kind.matches(`^n`)'},
                  {'name': 'z', 'gap': '5ms', 'where': 'event.kind == `z` && size(match.c) == 1 && match.c[0].time == 5'}]}""");
        assertThat(all(lines(withRules("a@1 a@2 a@3 b@4 c@5 b@6 z@7", rule).withCondition("isA", Script.is("a")))))
                .containsExactly("r1 {a=[a@1, a@2, a@3], b=[b@4, b@6], c=[c@5], z=[z@7]}");
    }

    @Test
    void aRuleAsEditorsSaveItIsTheSameRule() throws Exception {
        String rule = sequence("r", 1, "a");
        assertThat(all(lines(withRules("a@1", "\uFEFF" + rule.replace(", ", ",\r\n\t") + "\r\n", "", " \r", rule))))
                .containsExactly("r1 {a=[a@1]}");
    }

    @Test
    void badRulesAreReportedAndChangeNothing() throws Exception {
        String nested = "{'steps': [".repeat(6) + "{'name': 'a'}" + "]}".repeat(6);
        String many =
                IntStream.range(0, 101).mapToObj(i -> "{'name': 's" + i + "'}").collect(Collectors.joining(","));
        Map<String, String> bad = new LinkedHashMap<>();
        bad.put("{\"name\": ", "not one JSON object at line 1");
        bad.put("{} {}", "not one JSON object");
        bad.put("[".repeat(5000), "nesting depth");
        bad.put("[]", "must be a JSON object");
        bad.put("x".repeat(70_000), "the limit is 65536");
        bad.put(json("{'name': 'r', 'version': 1.5}"), "version must be a whole number");
        bad.put(json("{'name': 'r', 'version': 2, 'steps': [{'name': 'a'}]}"), "within is missing");
        bad.put(sequence("r", 2, "a").replace("\"100 ms\"", "100"), "with its unit");
        bad.put(sequence("r", 2, "a").replace("100 ms", "3 fortnights"), "with its unit");
        bad.put(sequence("r", 1, "b"), "has come before, with other content");
        bad.put(rule("r", 2, "{'name': 'a', 'were': 'true'}"), "steps[0].were is not known");
        bad.put(rule("r", 2, "{'name': 'a'}, {'name': 'a'}"), "occurs twice");
        bad.put(rule("r", 2, "{'name': 'a', 'link': 'notNext'}"), "cannot come first");
        bad.put(rule("r", 2, nested), "more than 5 deep");
        bad.put(rule("r", 2, many), "more than 100 steps");
        bad.put(rule("r", 2, "{'times': 999, 'steps': [{'name': 'a', 'times': 999}]}"), "too large");
        bad.put(rule("r", 2, "{'name': 'a', 'where': {'condition': 'nope'}}"), "names the condition \"nope\"");
        Map.of(
                        "event.knd == `a`",
                        "undefined field 'knd'",
                        "event.kind",
                        "bool",
                        "event.kind.getClass() == 1",
                        "getClass",
                        "event.kind + event.kind == `aa`",
                        "joins strings",
                        "[1].map(x, x) == [1]",
                        "map",
                        "[1].all(x, [1].all(y, [1].all(z, true)))",
                        "more than 2 deep",
                        "(".repeat(100) + "true" + ")".repeat(100),
                        "recursion",
                        "true" + " ".repeat(5000) + "&& true",
                        "exceeds")
                .forEach((expression, message) ->
                        bad.put(rule("r", 2, "{'name': 'a', 'where': '" + expression + "'}"), message));
        Map.of(
                        "`((a{1000}){1000}){1000}`", "too high together",
                        "`a{1000}(?i){1000}(?i){1000}`", "too high together",
                        "`(a{40}){40}`", "allowed program size",
                        "`(`", "missing closing",
                        "event.key", "computes a regular expression")
                .forEach((regex, message) -> {
                    bad.put(rule("r", 2, "{'name': 'a', 'where': 'event.kind.matches(" + regex + ")'}"), message);
                    bad.put(rule("r", 2, "{'name': 'a', 'where': '[1].all(x, matches(``, " + regex + "))'}"), message);
                });
        bad.put(sequence("r", 2, "a").replace("100 ms", "999999999999999999 d"), "with its unit");
        String[] rules = Stream.concat(Stream.of(sequence("r", 1, "a")), bad.keySet().stream())
                .toArray(String[]::new);

        List<String> lines = all(lines(withRules("a@1", rules)));

        assertThat(lines).filteredOn(line -> !line.startsWith("error")).containsExactly("r1 {a=[a@1]}");
        assertThat(lines)
                .filteredOn(line -> line.startsWith("error"))
                .zipSatisfy(bad.values(), (line, message) -> assertThat(line).contains(message));
    }

    @Test
    void aRuleThatFailsOrExplodesLeavesTheOthersAlone() throws Exception {
        String script =
                IntStream.rangeClosed(1, 9).mapToObj(time -> "a@" + time).collect(Collectors.joining(" ")) + " b@10";
        String hundreds = IntStream.range(0, 200).boxed().toList().toString();
        assertThat(all(lines(withRules(
                                script,
                                rule("fails", 1, "{'name': 'a', 'where': '100 / (event.time / 10) == 100'}"),
                                rule(
                                        "loops",
                                        1,
                                        "{'name': 'a', 'where': '" + hundreds + ".all(x, " + hundreds
                                                + ".all(y, true))'}"),
                                rule(
                                        "explodes",
                                        1,
                                        "{'name': 'a', 'times': {'link': 'followedByAny'}}, {'name': 'z', 'where': 'false'}"),
                                sequence("fine", 1, "b"))
                        .maxPartialMatches(500))))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).startsWith("error fails1").contains("by zero"),
                        line -> assertThat(line).startsWith("error loops1").contains("budget"),
                        line -> assertThat(line)
                                .startsWith("error explodes1")
                                .contains("more than 500 partial matches"),
                        line -> assertThat(line).isEqualTo("fails1 {a=[b@10]}"),
                        line -> assertThat(line).isEqualTo("fine1 {b=[b@10]}"));
    }

    @Test
    void aCompleteMatchThatWaitsSurvivesItsRule() throws Exception {
        StreamExecutionEnvironment env = Script.environment();
        String rule = rule("r", 1, "{'name': 'a'}, {'name': 'b', 'where': 'event.kind == match.a[0].kind'}")
                .replace("\"steps", "\"skip\": \"skipToNext\", \"steps");
        DataStream<String> rules = timed(
                env, List.of(Tuple2.of(0L, rule), Tuple2.of(5L, json("{'name': 'r', 'version': 2, 'remove': true}"))));
        assertThat(all(lines(Rules.match(Script.stream(env, "x@1 y@2 y@3 other:y@999", 1), rules)
                        .rulesInEventTime())))
                .containsExactly("r1 {a=[y@2], b=[y@3]}");
    }

    @Test
    void thereIsALimitToTheNumberOfRules() throws Exception {
        String[] rules = IntStream.rangeClosed(0, 1000)
                .mapToObj(i -> rule("r" + i + "v", 1, "{'name': 'a'}, {'name': 'b'}"))
                .toArray(String[]::new);
        assertThat(all(lines(withRules("a@1", rules))))
                .containsExactly("error r1000v1 There are 1000 rules already. Remove one first.");
    }

    public enum Tier {
        GOLD
    }

    public record Buyer(Tier tier, String note, Buyer referrer) {}

    @SuppressWarnings("ArrayRecordComponent")
    public record Order(
            int count,
            float rate,
            BigDecimal total,
            boolean gift,
            Instant at,
            UUID id,
            Buyer buyer,
            List<Buyer> others,
            Map<String, Integer> stock,
            int[] sizes) {}

    @Test
    void expressionsSeeFieldsOfEveryKind() throws Exception {
        Buyer buyer = new Buyer(Tier.GOLD, null, new Buyer(Tier.GOLD, "x", null));
        Order order = new Order(
                3,
                0.1f,
                new BigDecimal("12.50"),
                true,
                Instant.parse("2026-03-01T23:00:00Z"),
                new UUID(0, 0),
                buyer,
                List.of(buyer),
                Map.of("a", 1),
                new int[] {4});
        List<String> expressions = List.of(
                "event.count == 3 && event.rate == 0.1 && event.total > 12 && event.gift",
                "event.at.getHours() == 23 && event.at > timestamp(`2026-01-01T00:00:00Z`) && event.id.startsWith(`0000`)",
                "event.id.matches(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)",
                "event.buyer.tier == `GOLD` && !has(event.buyer.note) && event.buyer.referrer.note == `x`",
                "event.others.exists(other, other == event.buyer) && event.stock[`a`] == 1 && 4 in event.sizes");
        StreamExecutionEnvironment env = Script.environment();
        DataStream<String> rules = timed(
                env,
                IntStream.range(0, expressions.size())
                        .mapToObj(i ->
                                Tuple2.of(0L, rule("r" + i, 1, "{'name': 'a', 'where': '" + expressions.get(i) + "'}")))
                        .toList());
        DataStream<Order> orders =
                env.fromData(order).assignTimestampsAndWatermarks(Script.afterEach(1, (event, none) -> 1));
        assertThat(all(lines(Rules.match(orders, rules).rulesInEventTime())))
                .hasSameSizeAs(expressions)
                .allMatch(line -> line.startsWith("r"));
    }
}
