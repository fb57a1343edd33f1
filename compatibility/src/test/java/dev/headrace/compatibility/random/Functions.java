package dev.headrace.compatibility.random;

import static dev.headrace.compatibility.random.Event.mix;

import dev.headrace.compatibility.random.Stage.Place;
import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.process.KeyedBroadcastProcessFunction;
import dev.headrace.datastream.process.KeyedCoProcessFunction;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.process.ProcessFunction;
import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.state.AggregatingState;
import dev.headrace.datastream.state.AggregatingStateDescriptor;
import dev.headrace.datastream.state.BroadcastState;
import dev.headrace.datastream.state.CheckpointedFunction;
import dev.headrace.datastream.state.FunctionInitializationContext;
import dev.headrace.datastream.state.FunctionSnapshotContext;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.ReducingState;
import dev.headrace.datastream.state.ReducingStateDescriptor;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.datastream.state.StateTtlConfig;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The process functions of random jobs. None's results depend on how the records of different keys or streams interleave. */
@SuppressWarnings({"serial", "SameNameButDifferent"}) // They stay within one JVM, and each has its own Context.
final class Functions {
    static final OutputTag<Event> ASIDE = new OutputTag<>("aside", Event.TYPE);
    static final MapStateDescriptor<Long, Long> RULES = new MapStateDescriptor<>("rules", Types.LONG, Types.LONG);

    private Functions() {}

    /** Sends some events aside, and has the traps for opening and for snapshots. */
    static final class Fork extends ProcessFunction<Event, Event> implements CheckpointedFunction {
        private final SharedHandle<Stage> stage;
        private final long salt;

        Fork(SharedHandle<Stage> stage, long salt) {
            this.stage = stage;
            this.salt = salt;
        }

        @Override
        public void initializeState(FunctionInitializationContext context) {
            stage.get().pass(Place.OPEN);
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) {
            stage.get().pass(Place.SNAPSHOT);
        }

        @Override
        public void processElement(Event event, Context context, Collector<Event> out) {
            stage.get().pass(Place.RECORD);
            if (event.isOneIn(4, salt)) {
                context.output(ASIDE, event);
            } else {
                out.collect(event);
            }
        }
    }

    /** Puts each key's events in the order of their times and values, so that what follows may depend on their order. */
    static final class Sort<K> extends KeyedProcessFunction<K, Event, Event> {
        private final SharedHandle<Stage> stage;
        private transient MapState<Long, List<Event>> waiting;

        Sort(SharedHandle<Stage> stage) {
            this.stage = stage;
        }

        @Override
        public void open(OpenContext context) {
            waiting = getRuntimeContext()
                    .getMapState(new MapStateDescriptor<>("waiting", Types.LONG, Types.LIST(Event.TYPE)));
        }

        @Override
        public void processElement(Event event, Context context, Collector<Event> out) throws Exception {
            List<Event> events = Objects.requireNonNullElseGet(waiting.get(context.timestamp()), ArrayList::new);
            events.add(event);
            waiting.put(context.timestamp(), events);
            context.timerService().registerEventTimeTimer(context.timestamp());
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Event> out) throws Exception {
            stage.get().pass(Place.TIMER);
            waiting.get(time).stream()
                    .sorted(Comparator.comparingLong(Event::value))
                    .forEach(out::collect);
            waiting.remove(time);
        }
    }

    /** Sums in a mutable accumulator. */
    static class Sum implements AggregateFunction<Event, long[], Event> {
        @Override
        public long[] createAccumulator() {
            return new long[3];
        }

        @Override
        public long[] add(Event event, long[] sum) {
            return merge(sum, new long[] {event.key(), event.value(), 1});
        }

        @Override
        public long[] merge(long[] into, long[] other) {
            into[0] = Math.max(into[0], other[0]);
            into[1] += other[1];
            into[2] += other[2];
            return into;
        }

        @Override
        public Event getResult(long[] sum) {
            return new Event((int) sum[0], mix(sum[1], sum[2]));
        }
    }

    /** For sorted events. Each result digests what every kind of keyed state holds, and now and then one is cleared. */
    static final class EveryState<K> extends KeyedProcessFunction<K, Event, Event> {
        private final SharedHandle<Stage> stage;
        private final boolean expiring;
        private transient ValueState<Long> value;
        private transient ListState<Long> list;
        private transient MapState<String, Long> map;
        private transient ReducingState<Long> reducing;
        private transient AggregatingState<Event, Event> aggregating;

        EveryState(SharedHandle<Stage> stage, boolean expiring) {
            this.stage = stage;
            this.expiring = expiring;
        }

        private <D extends StateDescriptor<?, ?>> D living(D descriptor) {
            if (expiring) {
                descriptor.enableTimeToLive(
                        StateTtlConfig.newBuilder(Duration.ofDays(1)).build());
            }
            return descriptor;
        }

        @Override
        public void open(OpenContext context) {
            var runtime = getRuntimeContext();
            value = runtime.getState(living(new ValueStateDescriptor<>("value", Types.LONG)));
            list = runtime.getListState(living(new ListStateDescriptor<>("list", Types.LONG)));
            map = runtime.getMapState(living(new MapStateDescriptor<>("map", Types.STRING, Types.LONG)));
            reducing =
                    runtime.getReducingState(living(new ReducingStateDescriptor<>("reducing", Event::mix, Types.LONG)));
            aggregating = runtime.getAggregatingState(
                    living(new AggregatingStateDescriptor<>("aggregating", new Sum(), long[].class)));
        }

        @Override
        public void processElement(Event event, Context context, Collector<Event> out) throws Exception {
            value.update(mix(Objects.requireNonNullElse(value.value(), 0L), event.value()));
            list.add(event.value());
            stage.get().pass(Place.RECORD);
            map.put("entry " + Math.floorMod(event.value(), 90), event.value());
            map.remove("entry " + Math.floorMod(event.value() >> 8, 270));
            reducing.add(event.value());
            aggregating.add(event);
            long digest =
                    mix(mix(value.value(), reducing.get()), aggregating.get().value());
            for (long element : list.get()) {
                digest = mix(digest, element);
            }
            for (Map.Entry<String, Long> entry : map.entries()) {
                digest += mix(entry.getKey().hashCode(), entry.getValue());
            }
            out.collect(new Event(event.key(), digest));
            if (event.isOneIn(30, 1)) {
                List.of(value, list, map, reducing, aggregating)
                        .get(Math.floorMod(digest, 5))
                        .clear();
            }
        }
    }

    /**
     * Sums both streams by time, and gives each sum after a delay. Each event also moves a timer that stands behind its
     * key's latest event, and fires at the end of the input if it was deleted and set rightly.
     */
    static final class Delay<K> extends KeyedCoProcessFunction<K, Event, Event, Event> {
        private static final long BEYOND_THE_INPUT = 1_000_000_000;

        private final SharedHandle<Stage> stage;
        private final long delay;
        private transient MapState<Long, Event> sums;
        private transient ValueState<Long> latest;

        Delay(SharedHandle<Stage> stage, long delay) {
            this.stage = stage;
            this.delay = delay;
        }

        @Override
        public void open(OpenContext context) {
            sums = getRuntimeContext().getMapState(new MapStateDescriptor<>("sums", Types.LONG, Event.TYPE));
            latest = getRuntimeContext().getState(new ValueStateDescriptor<>("latest", Types.LONG));
        }

        @Override
        public void processElement1(Event event, Context context, Collector<Event> out) throws Exception {
            long due = context.timestamp() + delay;
            Event before = sums.get(due);
            sums.put(due, before == null ? event : new Event(event.key(), before.value() + event.value()));
            context.timerService().registerEventTimeTimer(due);
            Long last = latest.value();
            if (last == null || last < due) {
                if (last != null) {
                    context.timerService().deleteEventTimeTimer(last + BEYOND_THE_INPUT + 1);
                }
                latest.update(due);
                context.timerService().registerEventTimeTimer(due + BEYOND_THE_INPUT + 1);
            }
        }

        @Override
        public void processElement2(Event event, Context context, Collector<Event> out) throws Exception {
            processElement1(event.with(2), context, out);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Event> out) throws Exception {
            stage.get().pass(Place.TIMER);
            if (time > BEYOND_THE_INPUT) {
                context.output(
                        ASIDE,
                        new Event(0, mix(context.getCurrentKey().toString().hashCode(), time)));
            } else {
                out.collect(sums.get(time));
                sums.remove(time);
            }
        }
    }

    /** Holds events back until a timer of the clock, or else the end of the input. */
    static final class Hold<K> extends KeyedProcessFunction<K, Event, Event> {
        private transient ListState<Event> held;

        @Override
        public void open(OpenContext context) {
            held = getRuntimeContext().getListState(new ListStateDescriptor<>("held", Event.TYPE));
        }

        @Override
        public void processElement(Event event, Context context, Collector<Event> out) throws Exception {
            held.add(event);
            context.timerService()
                    .registerProcessingTimeTimer(context.timerService().currentProcessingTime() + 15);
            context.timerService().registerEventTimeTimer(Long.MAX_VALUE);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Event> out) throws Exception {
            held.get().forEach(out::collect);
            held.clear();
        }
    }

    /** Mixes into each event the broadcast ones of the time just before, once the watermark says that all have come. */
    static final class ApplyRules<K> extends KeyedBroadcastProcessFunction<K, Event, Event, Event> {
        private static final int STEPS_BACK = 12;

        private transient MapState<Long, Event> sums;

        @Override
        public void open(OpenContext context) {
            sums = getRuntimeContext().getMapState(new MapStateDescriptor<>("sums", Types.LONG, Event.TYPE));
        }

        @Override
        public void processBroadcastElement(Event rule, Context context, Collector<Event> out) throws Exception {
            BroadcastState<Long, Long> rules = context.getBroadcastState(RULES);
            long step = context.timestamp() / Events.STEP;
            rules.put(step, Objects.requireNonNullElse(rules.get(step), 0L) + rule.value());
        }

        @Override
        public void processElement(Event event, ReadOnlyContext context, Collector<Event> out) throws Exception {
            Event before = sums.get(context.timestamp());
            sums.put(
                    context.timestamp(),
                    before == null ? event : new Event(event.key(), before.value() + event.value()));
            context.timerService().registerEventTimeTimer(context.timestamp());
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Event> out) throws Exception {
            Event event = sums.get(time);
            sums.remove(time);
            for (int back = 1; back <= STEPS_BACK; back++) {
                Long rule = context.getBroadcastState(RULES).get(time / Events.STEP - back);
                event = event.with(Objects.requireNonNullElse(rule, 0L));
            }
            out.collect(event);
        }
    }

    /** Keeps one pair in so many. */
    static final class Pair extends ProcessJoinFunction<Event, Event, Event> {
        private final int thinning;

        Pair(int thinning) {
            this.thinning = thinning;
        }

        @Override
        public void processElement(Event left, Event right, Context context, Collector<Event> out) {
            Event pair = left.with(right.value());
            if (pair.isOneIn(thinning, 0)) {
                out.collect(pair);
            }
        }
    }
}
