package dev.headrace.compatibility.random;

import static dev.headrace.compatibility.random.Events.STEP;

import dev.headrace.cep.AfterMatchSkipStrategy;
import dev.headrace.cep.CEP;
import dev.headrace.cep.Pattern;
import dev.headrace.cep.pattern.SimpleCondition;
import dev.headrace.compatibility.random.Stage.Place;
import dev.headrace.datastream.AsyncDataStream;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.KeyedStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.async.AsyncFunction;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.KeySelector;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.windowing.ContinuousEventTimeTrigger;
import dev.headrace.datastream.windowing.CountEvictor;
import dev.headrace.datastream.windowing.CountTrigger;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.datastream.windowing.PurgingTrigger;
import dev.headrace.datastream.windowing.TimeEvictor;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import dev.headrace.types.tuple.Tuple2;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/**
 * Builds the job of a seed. Its results are the same in every run, whatever the parallelism and the timing, because:
 *
 * <ul>
 *   <li>no record is ever late;
 *   <li>an operator that depends on the order of a key's events has them sorted first;
 *   <li>a stream whose timestamps vary between runs feeds only a sink, which leaves them out;
 *   <li>timestamps end in 0 or 9 and watermarks in 4, so no event touches a session that has just fired.
 * </ul>
 */
final class RandomGraph {
    private static final int MOST_EVENTS_IN_A_STREAM = 3_000;
    private static final Duration WATERMARK_LAG = Duration.ofMillis(Events.DISORDER * STEP + 5);

    /** @param size about how many events it has, at most */
    private record Stream(String name, DataStream<Event> events, long size) {}

    private record Keying<K>(String name, KeySelector<Event, K> selector, TypeInformation<K> type) {
        KeyedStream<Event, K> of(Stream stream) {
            return stream.events().keyBy(selector, type);
        }
    }

    public record Compound(String text, int number) {}

    /** Mutable, so that it is copied along a chain and serialized at an exchange. */
    public static final class Parcel {
        public String key;
        public List<Long> values = new ArrayList<>();
    }

    private static final List<Keying<?>> KEYINGS = List.of(
            new Keying<>("int", Event::key, Types.INT),
            new Keying<>("long", event -> event.key() * 3_000_000_000L, Types.LONG),
            new Keying<>("string", event -> "key " + event.key(), Types.STRING),
            new Keying<>(
                    "tuple", event -> Tuple2.of(event.key() % 3, event.key() / 3), Types.TUPLE(Types.INT, Types.INT)),
            new Keying<>("record", event -> new Compound("k", event.key()), TypeInformation.of(Compound.class)));

    private final StreamExecutionEnvironment env;
    private final SharedHandle<Stage> stage;
    private final SplittableRandom random;
    private final UnaryOperator<SingleOutputStreamOperator<Event>> layout;
    private final int keys;
    private final List<Stream> streams = new ArrayList<>();
    private final Set<Stream> used = new HashSet<>();
    private final List<String> description = new ArrayList<>();

    /** {@code layout} may give an operator its own parallelism or chain, which has no effect on the graph. */
    private RandomGraph(
            StreamExecutionEnvironment env,
            Stage stage,
            long seed,
            UnaryOperator<SingleOutputStreamOperator<Event>> layout) {
        this.env = env;
        this.stage = SharedHandle.of(stage);
        this.layout = layout;
        random = new SplittableRandom(seed);
        keys = List.of(2, 7, 30, 200).get(random.nextInt(4));
    }

    /** Gives a line for each operator. */
    static List<String> define(
            StreamExecutionEnvironment env,
            Stage stage,
            long seed,
            UnaryOperator<SingleOutputStreamOperator<Event>> layout) {
        RandomGraph graph = new RandomGraph(env, stage, seed, layout);
        for (int sources = graph.random.nextInt(1, 4); sources > 0; sources--) {
            graph.source();
        }
        for (int steps = graph.random.nextInt(2, 7); steps > 0; steps--) {
            graph.grow(KEYINGS.get(graph.random.nextInt(KEYINGS.size())));
        }
        for (Stream stream : graph.streams) {
            if (!graph.used.contains(stream) || graph.random.nextInt(4) == 0) {
                graph.sink(stream.name(), stream.events(), true);
            }
        }
        return graph.description;
    }

    /** The first source lasts until the gate is wide open. The others may end while the job goes on. */
    private void source() {
        int length = streams.isEmpty() || random.nextBoolean() ? Events.LONGEST : random.nextInt(Events.LONGEST);
        Events events =
                new Events(stage, random.nextLong(), random.nextInt(1, 5), length, keys, random.nextInt(6) == 0);
        Stream read = add(
                "source of %d splits of %d, %d keys".formatted(events.splits(), length, keys),
                env.fromSource(events, WatermarkStrategy.forBoundedOutOfOrderness(WATERMARK_LAG), "events"),
                (long) events.splits() * length);
        fork(take(read));
    }

    private <K> void grow(Keying<K> keying) {
        Stream in = pick();
        switch (random.nextInt(20)) {
            case 0 -> map(in);
            case 1 -> fork(in);
            case 2 -> union(in, pick());
            case 3, 4 -> async(in);
            case 5, 6 -> state(sorted(in, keying), keying);
            case 7 -> timers(in, pick(), keying);
            case 8 -> broadcast(in, pick(), keying);
            case 9, 10, 11, 12 -> window(in, keying);
            case 13 -> orderedWindow(sorted(in, keying), keying);
            case 14 -> varyingWindow(in, keying);
            case 15, 16 -> intervalJoin(in, pick(), keying);
            case 17 -> windowJoin(in, pick(), keying);
            default -> pattern(in, keying);
        }
    }

    /** Later streams are likelier, so that graphs grow deep. */
    private Stream pick() {
        return take(streams.get(Math.max(random.nextInt(streams.size()), random.nextInt(streams.size()))));
    }

    private Stream take(Stream stream) {
        used.add(stream);
        return stream;
    }

    private String name(String what) {
        String name = "s" + description.size();
        description.add(name + " = " + what);
        return name;
    }

    private Stream add(String what, SingleOutputStreamOperator<Event> operator, long size) {
        String name = name(what);
        return register(new Stream(name, layout.apply(operator.uid(name).name(name)), size));
    }

    private Stream register(Stream stream) {
        streams.add(stream);
        return stream;
    }

    /** For results whose timestamps vary between runs, or lie beyond all windows. */
    private void end(String what, SingleOutputStreamOperator<Event> operator) {
        String name = name(what);
        sink(name, layout.apply(operator.uid(name).name(name)), false);
    }

    private void sink(String name, DataStream<Event> events, boolean withTime) {
        events.sinkTo(new Results(stage, name, withTime)).uid("sink of " + name);
    }

    private void map(Stream in) {
        long salt = random.nextLong();
        int keyCount = keys;
        DataStream<Parcel> parcels = in.events()
                .map(
                        event -> {
                            Parcel parcel = new Parcel();
                            parcel.key = "" + Math.floorMod(event.value() + salt, keyCount);
                            parcel.values.add(event.value());
                            return parcel;
                        },
                        TypeInformation.of(Parcel.class));
        int exchange = random.nextInt(5);
        parcels = List.of(parcels, parcels.rebalance(), parcels.rescale(), parcels.shuffle(), parcels.global())
                .get(exchange);
        add(
                "map of %s over exchange %d".formatted(in.name(), exchange),
                parcels.flatMap(
                        (parcel, out) -> {
                            parcel.values.add(salt);
                            Event event = new Event(Integer.parseInt(parcel.key), parcel.values.get(0));
                            parcel.values.forEach(value -> out.collect(event.with(value)));
                        },
                        Event.TYPE),
                2 * in.size());
    }

    private void fork(Stream in) {
        SingleOutputStreamOperator<Event> fork = in.events().process(new Functions.Fork(stage, random.nextLong()));
        register(new Stream(name("side output of the next"), fork.getSideOutput(Functions.ASIDE), in.size() / 4));
        add("fork of " + in.name(), fork, in.size());
    }

    private void union(Stream first, Stream second) {
        register(new Stream(
                name("union of " + first.name() + ", " + second.name()),
                first.events().union(second.events()),
                first.size() + second.size()));
    }

    private void async(Stream in) {
        SharedHandle<Stage> handle = stage;
        AsyncFunction<Event, Event> call = (event, result) -> CompletableFuture.delayedExecutor(
                        event.isOneIn(8, 0) ? 2 : 0, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> {
                    try {
                        handle.get().pass(Place.ASYNC);
                        result.complete(event.isOneIn(9, 1) ? List.of() : List.of(event.with(3)));
                    } catch (Stage.Injected failure) {
                        result.completeExceptionally(failure);
                    }
                });
        int capacity = random.nextInt(20, 200);
        boolean ordered = random.nextBoolean();
        SingleOutputStreamOperator<Event> calls = ordered
                ? AsyncDataStream.orderedWait(in.events(), call, 1, TimeUnit.MINUTES, capacity)
                : AsyncDataStream.unorderedWait(in.events(), call, 1, TimeUnit.MINUTES, capacity);
        add((ordered ? "ordered" : "unordered") + " async of " + in.name(), calls.returns(Event.TYPE), in.size());
    }

    private <K> Stream sorted(Stream in, Keying<K> keying) {
        return take(add(
                "sort of %s by %s".formatted(in.name(), keying.name()),
                keying.of(in).process(new Functions.Sort<>(stage), Event.TYPE),
                in.size()));
    }

    private <K> void state(Stream sorted, Keying<K> keying) {
        KeyedStream<Event, K> keyed = keying.of(sorted);
        int kind = random.nextInt(5);
        add(
                List.of("rolling reduce", "rolling sum", "expiring states", "states", "states")
                                .get(kind) + " of " + sorted.name(),
                switch (kind) {
                    case 0 -> keyed.reduce((sum, event) -> sum.with(event.value()));
                    case 1 -> keyed.sum("value");
                    default -> keyed.process(new Functions.EveryState<>(stage, kind == 2), Event.TYPE);
                },
                sorted.size());
    }

    private <K> void timers(Stream first, Stream second, Keying<K> keying) {
        SingleOutputStreamOperator<Event> delayed = keying.of(first)
                .connect(keying.of(second))
                .process(new Functions.Delay<K>(stage, STEP * random.nextLong(40)), Event.TYPE);
        Stream added = add(
                "timers of %s, %s by %s".formatted(first.name(), second.name(), keying.name()),
                delayed,
                first.size() + second.size());
        sink(added.name() + " aside", delayed.getSideOutput(Functions.ASIDE), true);
    }

    private <K> void broadcast(Stream in, Stream rules, Keying<K> keying) {
        add(
                "%s by %s with broadcast %s".formatted(in.name(), keying.name(), rules.name()),
                keying.of(in)
                        .connect(rules.events().broadcast(Functions.RULES))
                        .process(new Functions.ApplyRules<K>(), Event.TYPE),
                in.size());
    }

    private <K> void window(Stream in, Keying<K> keying) {
        var chosen = Windows.ofEventTime(random);
        if (random.nextInt(8) == 0) {
            String name = name("%s of all %s".formatted(chosen.name(), in.name()));
            register(new Stream(
                    name,
                    in.events()
                            .windowAll(chosen.assigner())
                            .reduce(Windows::add)
                            .uid(name),
                    Events.LONGEST));
            return;
        }
        var windows = keying.of(in).window(chosen.assigner());
        int option = random.nextInt(8);
        if (option == 0) {
            windows = windows.allowedLateness(Duration.ofMillis(20 * STEP));
        } else if (option == 1) {
            windows = windows.evictor(TimeEvictor.of(Duration.ofMillis(5 * STEP)));
        }
        int function = random.nextInt(Windows.FUNCTIONS);
        add(
                "%s%s, function %d, of %s by %s"
                        .formatted(
                                chosen.name(),
                                option == 0 ? " with lateness" : option == 1 ? " with evictor" : "",
                                function,
                                in.name(),
                                keying.name()),
                Windows.apply(windows, function, stage),
                Math.min(4 * in.size(), (long) keys * Events.LONGEST));
    }

    /** Windows that count their events. */
    private <K> void orderedWindow(Stream sorted, Keying<K> keying) {
        KeyedStream<Event, K> keyed = keying.of(sorted);
        int count = random.nextInt(2, 7);
        int function = random.nextInt(Windows.FUNCTIONS);
        var chosen = Windows.aligned(random);
        String rest = " %d, function %d, of %s".formatted(count, function, sorted.name());
        switch (random.nextInt(4)) {
            case 0 -> end("count window" + rest, Windows.apply(keyed.countWindow(count), function, stage));
            case 1 ->
                end("sliding count window" + rest, Windows.apply(keyed.countWindow(count + 2, 2), function, stage));
            case 2 ->
                add(
                        chosen.name() + " with count evictor" + rest,
                        Windows.apply(keyed.window(chosen.assigner()).evictor(CountEvictor.of(count)), function, stage),
                        4 * sorted.size());
            default ->
                add(
                        chosen.name() + " with count trigger" + rest,
                        Windows.apply(keyed.window(chosen.assigner()).trigger(CountTrigger.of(count)), function, stage),
                        2 * sorted.size());
        }
    }

    /** Whenever these fire, each event comes out as often. */
    private <K> void varyingWindow(Stream in, Keying<K> keying) {
        KeyedStream<Event, K> keyed = keying.of(in);
        String rest = " of %s by %s".formatted(in.name(), keying.name());
        switch (random.nextInt(5)) {
            case 0 -> end("timers of the clock" + rest, keyed.process(new Functions.Hold<>(), Event.TYPE));
            case 1 ->
                end(
                        "window to the end" + rest,
                        keyed.window(GlobalWindows.createWithEndOfStreamTrigger())
                                .aggregate(new Functions.Sum()));
            case 2 -> {
                var chosen = Windows.aligned(random);
                end(
                        chosen.name() + " with early firings" + rest,
                        keyed.window(chosen.assigner())
                                .trigger(PurgingTrigger.of(ContinuousEventTimeTrigger.of(Duration.ofMillis(3 * STEP))))
                                .process(new Windows.Unpack<>(), Event.TYPE));
            }
            default -> {
                var chosen = Windows.ofProcessingTime(random);
                end(
                        chosen.name() + " of the clock" + rest,
                        keyed.window(chosen.assigner()).process(new Windows.Unpack<>(), Event.TYPE));
            }
        }
    }

    /** One in how many pairs to keep, of those that meet within this much time. */
    private int thinning(Stream left, Stream right, long span) {
        return 1
                + (int) (left.size()
                        * right.size()
                        * (span + STEP)
                        / keys
                        / (STEP * Events.LONGEST)
                        / MOST_EVENTS_IN_A_STREAM);
    }

    private <K> void intervalJoin(Stream left, Stream right, Keying<K> keying) {
        long lower = STEP * random.nextLong(-12, 4);
        long upper = lower + STEP * random.nextLong(2, 14);
        var between = keying.of(left)
                .intervalJoin(keying.of(right))
                .between(Duration.ofMillis(lower), Duration.ofMillis(upper));
        add(
                "interval join %d to %d of %s, %s by %s"
                        .formatted(lower, upper, left.name(), right.name(), keying.name()),
                (random.nextBoolean() ? between : between.lowerBoundExclusive())
                        .process(new Functions.Pair(thinning(left, right, upper - lower)), Event.TYPE),
                MOST_EVENTS_IN_A_STREAM);
    }

    private <K> void windowJoin(Stream left, Stream right, Keying<K> keying) {
        String rest = " of %s, %s by %s".formatted(left.name(), right.name(), keying.name());
        if (random.nextBoolean()) {
            var chosen = Windows.aligned(random);
            int thinning = thinning(left, right, chosen.span());
            add(
                    "join in " + chosen.name() + rest,
                    left.events()
                            .join(right.events())
                            .where(keying.selector(), keying.type())
                            .equalTo(keying.selector(), keying.type())
                            .window(chosen.assigner())
                            .apply(
                                    (first, second, out) -> {
                                        if (first.isOneIn(thinning, second.value())) {
                                            out.collect(first.with(second.value()));
                                        }
                                    },
                                    Event.TYPE),
                    MOST_EVENTS_IN_A_STREAM);
            return;
        }
        Duration gap = Duration.ofMillis(STEP * random.nextLong(1, 15) + 1);
        add(
                "co-group in session " + gap.toMillis() + rest,
                left.events()
                        .coGroup(right.events())
                        .where(keying.selector(), keying.type())
                        .equalTo(keying.selector(), keying.type())
                        .window(EventTimeSessionWindows.withGap(gap))
                        .apply(
                                (firsts, seconds, out) -> {
                                    Event sum = new Event(0, 0);
                                    for (Event event : firsts) {
                                        sum = Windows.add(sum, event);
                                    }
                                    for (Event event : seconds) {
                                        sum = Windows.add(sum, event.with(4));
                                    }
                                    out.collect(sum);
                                },
                                Event.TYPE),
                left.size() + right.size());
    }

    private <K> void pattern(Stream in, Keying<K> keying) {
        int shape = random.nextInt(4);
        int skip = random.nextInt(4);
        Pattern<Event, Event> start = Pattern.<Event>begin(
                        "a",
                        skip == 0
                                ? AfterMatchSkipStrategy.skipPastLastEvent()
                                : skip == 1 ? AfterMatchSkipStrategy.skipToNext() : AfterMatchSkipStrategy.noSkip())
                .where(oneIn(3));
        Pattern<Event, Event> steps = switch (shape) {
            case 0 -> start.next("b").where(oneIn(2));
            case 1 -> start.times(1, 3).consecutive().followedBy("b").where(oneIn(3));
            case 2 ->
                start.followedBy("b").where(oneIn(2)).optional().followedBy("c").where(oneIn(4));
            default -> start.followedBy("b").where(oneIn(2)).notFollowedBy("c").where(oneIn(5));
        };
        long within = STEP * random.nextLong(2, 40);
        SingleOutputStreamOperator<Event> matches = CEP.pattern(
                        keying.of(in),
                        steps.within(Duration.ofMillis(within)),
                        (first, second) -> Long.compare(first.value(), second.value()))
                .select(Functions.ASIDE, (match, time) -> digest(match).with(time), Event.TYPE, RandomGraph::digest);
        String what =
                "pattern %d, skip %d, within %d of %s by %s".formatted(shape, skip, within, in.name(), keying.name());
        // Otherwise it depends on the watermarks' steps whether a match discards a partial one before that times out.
        if (skip > 1 || shape < 3) {
            sink("s" + description.size() + " timed out", matches.getSideOutput(Functions.ASIDE), true);
        }
        // Otherwise a watermark may reveal the match, and give it its time.
        if (skip > 1 && shape < 3) {
            add(what, matches, in.size());
        } else {
            end(what, matches);
        }
    }

    private SimpleCondition<Event> oneIn(int many) {
        long salt = random.nextLong();
        return SimpleCondition.of(event -> event.isOneIn(many, salt));
    }

    private static Event digest(Map<String, List<Event>> match) {
        return match.entrySet().stream()
                .sorted(Comparator.comparing(Map.Entry::getKey))
                .flatMap(step -> step.getValue().stream()
                        .map(event -> event.with(step.getKey().hashCode())))
                .reduce((sum, event) -> sum.with(event.value()))
                .orElseThrow();
    }
}
