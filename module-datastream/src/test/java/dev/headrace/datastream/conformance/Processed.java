package dev.headrace.datastream.conformance;

import static java.time.Duration.ofMillis;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.KeyedStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.process.KeyedBroadcastProcessFunction;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.process.TimerService;
import dev.headrace.datastream.state.AggregatingStateDescriptor;
import dev.headrace.datastream.state.AppendingState;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.ReducingStateDescriptor;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.datastream.state.StateTtlConfig;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The stateful operators other than windows. Stored fixtures depend on these: add, never change. */
@SuppressWarnings("SameNameButDifferent") // Each function inherits its own Context.
final class Processed {
    private static final MapStateDescriptor<Integer, String> RULES =
            new MapStateDescriptor<>("rules", Types.INT, Types.STRING);

    enum Side {
        EVEN,
        ODD
    }

    record Composite(Side side, String name) {}

    private Processed() {}

    static List<DataStream<?>> define(DataStream<Event> events) {
        KeyedStream<Event, Long> byNumber = events.keyBy(Event::key);
        KeyedStream<Event, String> byName = events.keyBy(Event::name);
        KeyedStream<Event, Integer> byValue = events.keyBy(Event::value);
        KeyedStream<Event, Composite> byBoth =
                events.keyBy(event -> new Composite(event.value() % 2 == 0 ? Side.EVEN : Side.ODD, event.name()));
        SingleOutputStreamOperator<String> joined = byName.intervalJoin(byName)
                .between(ofMillis(-20), ofMillis(30))
                .sideOutputLeftLateData(Windowed.LATE)
                .sideOutputRightLateData(Windowed.LATE)
                .process(new Pairs());
        return List.of(
                byNumber.sum("value").uid("rolling sum"),
                byBoth.maxBy("value").uid("rolling best"),
                byValue.reduce(Windowed::mix).uid("rolling reduce"),
                byNumber.process(new EveryKind<>(false)).uid("every kind"),
                byBoth.process(new EveryKind<>(true)).uid("expiring"),
                byName.process(new Timed()).uid("timers"),
                byNumber.connect(events.broadcast(RULES)).process(new Ruled()).uid("broadcast"),
                joined.uid("join"),
                joined.getSideOutput(Windowed.LATE));
    }

    static <T> List<T> listOf(Iterable<T> elements) {
        List<T> list = new ArrayList<>();
        elements.forEach(list::add);
        return list;
    }

    private static final class Pairs extends ProcessJoinFunction<Event, Event, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Event left, Event right, Context context, Collector<String> out) {
            out.collect(left.serial() + " with " + right.serial());
        }
    }

    /** Each record asks for one piece of state, so the others are asked for late, or not before the next checkpoint. */
    private static final class EveryKind<K> extends KeyedProcessFunction<K, Event, String> {
        private static final long serialVersionUID = 1L;

        private final boolean expiring;

        EveryKind(boolean expiring) {
            this.expiring = expiring;
        }

        private <S extends State> S state(StateDescriptor<S, ?> descriptor) {
            if (expiring) {
                descriptor.enableTimeToLive(
                        StateTtlConfig.newBuilder(ofMillis(150)).build());
            }
            return getRuntimeContext().getPartitionedState(descriptor);
        }

        @Override
        public void processElement(Event event, Context context, Collector<String> out) throws Exception {
            Object seen = switch (event.serial() % 6) {
                case 0 -> swap(new ValueStateDescriptor<>("last", Event.class), event.value() == 0 ? null : event);
                case 1 -> swap(new ValueStateDescriptor<>("number", Types.DOUBLE), event.serial() / 4.0);
                case 2 -> list(event);
                case 3 -> map(event);
                case 4 -> add(new ReducingStateDescriptor<>("mixed", Windowed::mix, Event.class), event);
                default ->
                    add(
                            new AggregatingStateDescriptor<>("serials", new Windowed.Serials(), Types.LIST(Types.INT)),
                            event);
            };
            out.collect(event.serial() + " " + seen);
        }

        private <T> T swap(ValueStateDescriptor<T> descriptor, T value) throws Exception {
            T before = state(descriptor).value();
            state(descriptor).update(value);
            return before;
        }

        private <S extends AppendingState<Event, ?>> Object add(StateDescriptor<S, ?> descriptor, Event event)
                throws Exception {
            state(descriptor).add(event);
            return state(descriptor).get();
        }

        private Object list(Event event) throws Exception {
            ListState<Integer> list = state(new ListStateDescriptor<>("list", Types.INT));
            if (event.value() == 0) {
                list.clear();
            }
            list.add(event.serial());
            return listOf(list.get());
        }

        private Object map(Event event) throws Exception {
            MapState<String, Integer> map = state(new MapStateDescriptor<>("map", Types.STRING, Types.INT));
            map.remove("entry " + event.serial() % 5);
            map.put("entry " + event.value(), event.time() % 3 == 0 ? null : event.serial());
            Map<String, Integer> sorted = new TreeMap<>();
            map.entries().forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
            return sorted;
        }
    }

    private static final class Timed extends KeyedProcessFunction<String, Event, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public void processElement(Event event, Context context, Collector<String> out) {
            TimerService timers = context.timerService();
            long eventTime = Math.floorDiv(Math.max(event.time(), timers.currentWatermark()), 10) * 10 + 30;
            long clockTime = timers.currentProcessingTime() / 10 * 10 + 30;
            if (event.value() == 0) {
                timers.deleteEventTimeTimer(eventTime);
                timers.deleteProcessingTimeTimer(clockTime);
            } else {
                timers.registerEventTimeTimer(eventTime);
                timers.registerProcessingTimeTimer(clockTime);
            }
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<String> out) {
            out.collect(context.getCurrentKey() + " " + context.timeDomain() + " " + time + " at "
                    + context.timerService().currentProcessingTime());
        }
    }

    private static final class Ruled extends KeyedBroadcastProcessFunction<Long, Event, Event, String> {
        private static final long serialVersionUID = 1L;
        private static final ValueStateDescriptor<Long> LAST = new ValueStateDescriptor<>("last", Types.LONG);

        @Override
        public void processElement(Event event, ReadOnlyContext context, Collector<String> out) throws Exception {
            getRuntimeContext().getState(LAST).update(event.time());
            out.collect(event.serial() + " " + context.getBroadcastState(RULES).get(event.value()));
        }

        @Override
        public void processBroadcastElement(Event rule, Context context, Collector<String> out) throws Exception {
            context.getBroadcastState(RULES).put(rule.value(), "rule " + rule.serial());
            if (rule.value() == 0) {
                context.applyToKeyedState(LAST, (key, last) -> out.collect(key + " last at " + last.value()));
            }
        }
    }
}
