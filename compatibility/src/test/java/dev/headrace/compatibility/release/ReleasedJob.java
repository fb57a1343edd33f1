package dev.headrace.compatibility.release;

import static java.time.Duration.ofMillis;

import dev.headrace.cep.AfterMatchSkipStrategy;
import dev.headrace.cep.CEP;
import dev.headrace.cep.Pattern;
import dev.headrace.cep.pattern.SimpleCondition;
import dev.headrace.cep.rules.Rules;
import dev.headrace.datastream.AsyncDataStream;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.KeyedStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.functions.CoGroupFunction;
import dev.headrace.datastream.functions.JoinFunction;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.windowing.ContinuousEventTimeTrigger;
import dev.headrace.datastream.windowing.CountEvictor;
import dev.headrace.datastream.windowing.CountTrigger;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.datastream.windowing.ProcessingTimeSessionWindows;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.datastream.windowing.SlidingProcessingTimeWindows;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.datastream.windowing.TumblingProcessingTimeWindows;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * The job of the snapshots in {@code release-1.zip}, which must stay as it is. It has every stateful operator, every
 * other one without a uid. Its results depend neither on the clock nor on the parallelism.
 */
final class ReleasedJob {
    static final String NAME = "released";
    private static final Duration AGES = Duration.ofDays(365_000);

    private final List<DataStream<String>> results = new ArrayList<>();
    private final DataStream<Event> events;
    // Whether a record is late for an operator with two inputs depends on how they interleave.
    private final DataStream<Event> timely;

    private ReleasedJob(DataStream<Event> events) {
        this.events = events;
        timely = events.filter(event -> !event.late()).setParallelism(1);
    }

    /** Lines that start with their operator's label. Requests for the serials from {@code unanswered} on stay open. */
    static DataStream<String> define(DataStream<Event> events, int unanswered) {
        ReleasedJob job = new ReleasedJob(events);
        job.functions(unanswered);
        job.alignedWindows();
        job.otherWindows();
        job.joins();
        job.patterns();
        job.rules();
        return job.results.stream().reduce(DataStream::union).orElseThrow();
    }

    private void add(String label, SingleOutputStreamOperator<?> operator) {
        if (results.size() % 2 == 0) {
            operator.uid(label);
        }
        results.add(operator.map(result -> label + ": " + result).returns(Types.STRING));
    }

    private KeyedStream<Event, Long> byNumber() {
        return events.keyBy(Event::key);
    }

    private KeyedStream<Event, String> byName() {
        return events.keyBy(Event::name);
    }

    private void functions(int unanswered) {
        add("keyed", byNumber().process(new Functions.EveryKind<>(null)));
        add("expiring", byName().process(new Functions.EveryKind<>(AGES)));
        add("lists", events.broadcast().flatMap(new Functions.Lists()));
        add(
                "broadcast",
                byName().connect(events.broadcast(Functions.Ruled.RULES)).process(new Functions.Ruled()));
        add("rolling sum", byNumber().sum("kind"));
        add("rolling best", byName().maxBy("kind", false));
        AsyncFunction<Event, Integer> lookUp = (event, result) -> {
            if (event.serial() < unanswered) {
                result.complete(List.of(event.serial()));
            }
        };
        add(
                "unordered",
                AsyncDataStream.unorderedWait(events, lookUp, 0, TimeUnit.SECONDS)
                        .returns(Types.INT));
        add(
                "ordered",
                AsyncDataStream.orderedWait(events, lookUp, 0, TimeUnit.SECONDS).returns(Types.INT));
    }

    private void alignedWindows() {
        var tumbling = TumblingEventTimeWindows.of(ofMillis(40));
        var sliding = SlidingEventTimeWindows.of(ofMillis(400), ofMillis(15));
        var overlapping = SlidingEventTimeWindows.of(ofMillis(600), ofMillis(200));
        add("tumbling", byNumber().window(tumbling).reduce(Event::mix));
        add(
                "tumbling kept",
                byName().window(tumbling).allowedLateness(ofMillis(60)).sum("kind"));
        add("tumbling all", events.windowAll(tumbling).max("serial"));
        add("sliced sum", byNumber().window(sliding).sum("kind"));
        add("sliced best", byName().window(sliding).minBy("kind"));
        add("sliding list", byName().window(overlapping).process(new Functions.Listing<>()));
        add("clocked", byNumber().window(TumblingProcessingTimeWindows.of(AGES)).sum("kind"));
        add(
                "clocked slices",
                byName().window(SlidingProcessingTimeWindows.of(AGES.multipliedBy(2), AGES))
                        .sum("kind"));
        add(
                "window state",
                byNumber().window(tumbling).allowedLateness(ofMillis(400)).process(new Functions.Remembering()));
        add(
                "continuous",
                byName().window(overlapping)
                        .trigger(ContinuousEventTimeTrigger.of(ofMillis(50)))
                        .sum("kind"));
        add(
                "evicting",
                byNumber().window(overlapping).evictor(CountEvictor.of(120)).process(new Functions.Listing<>()));
    }

    private void otherWindows() {
        var brief = EventTimeSessionWindows.withGap(ofMillis(2));
        var lasting = EventTimeSessionWindows.withGap(ofMillis(25));
        add("sessions", byNumber().window(brief).sum("kind"));
        add("session list", byName().window(lasting).process(new Functions.Listing<>()));
        add(
                "clocked sessions",
                byName().window(ProcessingTimeSessionWindows.withGap(AGES)).sum("kind"));
        add(
                "kept sessions",
                byName().window(brief).allowedLateness(ofMillis(100)).sum("kind"));
        add(
                "counted sessions",
                byNumber().window(lasting).trigger(CountTrigger.of(7)).process(new Functions.Listing<>()));
        add("count", byNumber().countWindow(7).reduce(Event::mix));
        add("sliding count", byName().countWindow(150, 10).sum("kind"));
        add(
                "whole input",
                byName().window(GlobalWindows.createWithEndOfStreamTrigger()).max("serial"));
    }

    private void joins() {
        DataStream<Event> rare =
                timely.filter(event -> event.serial() % 40 == 0).setParallelism(1);
        var windows = TumblingEventTimeWindows.of(ofMillis(250));
        JoinFunction<Event, Event, String> pair = (left, right) -> left.serial() + " " + right.serial();
        CoGroupFunction<Event, Event, String> sides =
                (left, right, out) -> out.collect(Event.digest(left) + " " + Event.digest(right));
        add(
                "window join",
                timely.join(rare)
                        .where(Event::key)
                        .equalTo(Event::key)
                        .window(windows)
                        .apply(pair, Types.STRING));
        add(
                "co-group",
                timely.coGroup(rare)
                        .where(Event::name)
                        .equalTo(Event::name)
                        .window(windows)
                        .apply(sides, Types.STRING));
        add(
                "wide join",
                timely.keyBy(Event::key)
                        .intervalJoin(rare.keyBy(Event::key))
                        .between(ofMillis(-20), ofMillis(300))
                        .process(new Functions.Pairs()));
        add(
                "narrow join",
                timely.keyBy(Event::name)
                        .intervalJoin(timely.keyBy(Event::name))
                        .between(ofMillis(-2), ofMillis(3))
                        .process(new Functions.Pairs()));
    }

    private static SimpleCondition<Event> is(int kind) {
        return SimpleCondition.of(event -> event.kind() == kind);
    }

    private static String digest(Map<String, List<Event>> match) {
        return match.entrySet().stream()
                .map(step -> step.getKey() + Event.digest(step.getValue()))
                .collect(Collectors.joining(" "));
    }

    private void patterns() {
        Pattern<Event, Event> branching = Pattern.<Event>begin("a")
                .where(is(0))
                .followedByAny("b")
                .where(is(1))
                .oneOrMore()
                .followedBy("c")
                .where(is(2))
                .notFollowedBy("d")
                .where(is(3))
                .within(ofMillis(25));
        Pattern<Event, Event> skipping = Pattern.<Event>begin("a", AfterMatchSkipStrategy.skipPastLastEvent())
                .where(is(0))
                .times(3)
                .followedBy("b")
                .where(is(3))
                .within(ofMillis(300));
        Pattern<Event, Event> held = Pattern.<Event>begin("a", AfterMatchSkipStrategy.skipToNext())
                .followedBy("b")
                .where(new Functions.SameKind());
        Pattern<Event, Event> neighbours =
                Pattern.<Event>begin("a").where(is(1)).next("b").where(is(2));
        OutputTag<String> timeouts = new OutputTag<>("timeouts", Types.STRING);
        SingleOutputStreamOperator<String> matches = CEP.pattern(byNumber(), branching)
                .select(
                        timeouts,
                        (partial, deadline) -> deadline + " " + digest(partial),
                        Types.STRING,
                        ReleasedJob::digest);
        add("branching", matches);
        add("timed out", matches.getSideOutput(timeouts).filter(line -> true));
        add("held", CEP.pattern(byNumber(), held).select(ReleasedJob::digest, Types.STRING));
        add("skipping", CEP.pattern(byName(), skipping).select(ReleasedJob::digest, Types.STRING));
        add(
                "ties",
                CEP.pattern(byName(), neighbours, (a, b) -> a.kind() - b.kind())
                        .select(ReleasedJob::digest, Types.STRING));
        add("unkeyed", CEP.pattern(events, neighbours).select(ReleasedJob::digest, Types.STRING));
        add(
                "clocked pattern",
                CEP.pattern(byName(), held).inProcessingTime().select(ReleasedJob::digest, Types.STRING));
    }

    /** At the snapshot, two rules have partial matches, and a later version of one waits for its time. */
    private void rules() {
        String rule = """
                {"name": "%s", "version": %d, "within": "100 ms", "steps": [
                  {"name": "a", "where": "event.kind == %d", "times": 2}, {"name": "b", "where": "event.kind == 3"}]}""";
        Map<Integer, String> changes = Map.of(
                0,
                rule.formatted("x", 1, 0),
                1,
                rule.formatted("y", 1, 1),
                450,
                rule.formatted("x", 2, 2),
                600,
                rule.formatted("y", 2, 0));
        DataStream<String> texts = timely.map(event -> changes.getOrDefault(event.serial(), ""))
                .returns(Types.STRING)
                .setParallelism(1);
        add(
                "rules",
                Rules.match(timely.keyBy(Event::key), texts)
                        .rulesInEventTime()
                        .process(
                                (match, out) ->
                                        out.collect(match.rule() + match.version() + " " + digest(match.events())),
                                Types.STRING));
    }
}
