package dev.headrace.compatibility.release;

import dev.headrace.cep.pattern.IterativeCondition;
import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.process.KeyedBroadcastProcessFunction;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.process.ProcessJoinFunction;
import dev.headrace.datastream.rich.RichFlatMapFunction;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.state.AggregatingState;
import dev.headrace.datastream.state.AggregatingStateDescriptor;
import dev.headrace.datastream.state.CheckpointedFunction;
import dev.headrace.datastream.state.FunctionInitializationContext;
import dev.headrace.datastream.state.FunctionSnapshotContext;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.ReducingState;
import dev.headrace.datastream.state.ReducingStateDescriptor;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;
import dev.headrace.datastream.state.StateTtlConfig;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.datastream.windowing.ProcessWindowFunction;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The functions of {@link ReleasedJob}. Snapshots know them by name, so they must stay as they are. */
@SuppressWarnings({"serial", "SameNameButDifferent"}) // Each function inherits its own Context.
final class Functions {
    private Functions() {}

    /** Every kind of keyed state, and timers of both clocks. */
    static final class EveryKind<K> extends KeyedProcessFunction<K, Event, String> {
        private final Duration timeToLive;

        EveryKind(Duration timeToLive) {
            this.timeToLive = timeToLive;
        }

        private <S extends State> S state(StateDescriptor<S, ?> descriptor) {
            if (timeToLive != null) {
                descriptor.enableTimeToLive(
                        StateTtlConfig.newBuilder(timeToLive).build());
            }
            return getRuntimeContext().getPartitionedState(descriptor);
        }

        @Override
        public void processElement(Event event, Context context, Collector<String> out) throws Exception {
            ValueState<Event> last = state(new ValueStateDescriptor<>("last", Event.class));
            ValueState<Long> count = state(new ValueStateDescriptor<>("count", Types.LONG));
            ListState<Event> list = state(new ListStateDescriptor<>("list", Event.class));
            MapState<String, Event> map = state(new MapStateDescriptor<>("map", String.class, Event.class));
            ReducingState<Event> mixed = state(new ReducingStateDescriptor<>("mixed", Event::mix, Event.class));
            AggregatingState<Event, Long> total =
                    state(new AggregatingStateDescriptor<>("total", new Total(), Types.LONG));
            count.update(count.value() == null ? 1 : count.value() + 1);
            list.add(event);
            map.put("entry " + event.serial() % 200, event);
            mixed.add(event);
            total.add(event);
            Map<String, Event> sorted = new TreeMap<>();
            map.entries().forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
            out.collect(List.of(
                            last.value() == null ? -1 : last.value().serial(),
                            count.value(),
                            Event.digest(list.get()),
                            Event.digest(sorted.values()),
                            mixed.get().serial(),
                            total.get())
                    .toString());
            last.update(event);
            if (!event.late()) {
                context.timerService().registerEventTimeTimer(event.time() / 10 * 10 + 30);
            }
            context.timerService().registerProcessingTimeTimer(Long.MAX_VALUE / 2 + event.kind());
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<String> out) {
            out.collect(context.getCurrentKey() + " at " + time);
        }
    }

    private static final class Total implements AggregateFunction<Event, Long, Long> {
        @Override
        public Long createAccumulator() {
            return 0L;
        }

        @Override
        public Long add(Event event, Long total) {
            return total + event.serial();
        }

        @Override
        public Long getResult(Long total) {
            return total;
        }

        @Override
        public Long merge(Long first, Long second) {
            return first + second;
        }
    }

    /** Each subtask sees every event and keeps its share of some, which it emits at the end. */
    static final class Lists extends RichFlatMapFunction<Event, String> implements CheckpointedFunction {
        private transient ListState<Integer> split;
        private transient ListState<Integer> union;

        private boolean owns(int serial) {
            TaskInfo task = getRuntimeContext().getTaskInfo();
            return serial % task.getNumberOfParallelSubtasks() == task.getIndexOfThisSubtask();
        }

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            split = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("split", Types.INT));
            union = context.getOperatorStateStore().getUnionListState(new ListStateDescriptor<>("union", Types.INT));
            List<Integer> own = new ArrayList<>();
            union.get().forEach(own::add);
            own.removeIf(serial -> !owns(serial));
            union.update(own);
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) {}

        @Override
        public void flatMap(Event event, Collector<String> out) throws Exception {
            if (event.serial() % 25 == 0 && owns(event.serial())) {
                split.add(event.serial());
                union.add(event.serial());
            }
            if (event.isLast()) {
                split.get().forEach(serial -> out.collect("split " + serial));
                union.get().forEach(serial -> out.collect("union " + serial));
            }
        }
    }

    /** Emits the broadcast map for each key, when both inputs have ended. */
    static final class Ruled extends KeyedBroadcastProcessFunction<String, Event, Event, String> {
        static final MapStateDescriptor<Integer, Event> RULES =
                new MapStateDescriptor<>("rules", Integer.class, Event.class);

        @Override
        public void processElement(Event event, ReadOnlyContext context, Collector<String> out) {
            context.timerService().registerEventTimeTimer(Long.MAX_VALUE);
        }

        @Override
        public void processBroadcastElement(Event event, Context context, Collector<String> out) throws Exception {
            context.getBroadcastState(RULES).put(event.serial() / 50, event);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<String> out) throws Exception {
            Map<Integer, Event> sorted = new TreeMap<>();
            context.getBroadcastState(RULES)
                    .immutableEntries()
                    .forEach(rule -> sorted.put(rule.getKey(), rule.getValue()));
            out.collect(context.getCurrentKey() + " " + Event.digest(sorted.values()));
        }
    }

    static final class Listing<K> extends ProcessWindowFunction<Event, String, K, TimeWindow> {
        @Override
        public void process(K key, Context context, Iterable<Event> events, Collector<String> out) {
            out.collect(key + " " + context.window().getStart() + " "
                    + context.window().getEnd() + " " + Event.digest(events));
        }
    }

    /** Keeps state for each window, and for each key. */
    static final class Remembering extends ProcessWindowFunction<Event, String, Long, TimeWindow> {
        @Override
        public void process(Long key, Context context, Iterable<Event> events, Collector<String> out) throws Exception {
            ListState<Event> shown =
                    context.windowState().getListState(new ListStateDescriptor<>("shown", Event.class));
            for (Event event : events) {
                shown.add(event);
            }
            ReducingState<Long> firings = context.globalState()
                    .getReducingState(new ReducingStateDescriptor<>("firings", Long::sum, Types.LONG));
            firings.add(1L);
            out.collect(
                    key + " " + context.window().getStart() + " " + Event.digest(shown.get()) + " " + firings.get());
        }
    }

    static final class Pairs extends ProcessJoinFunction<Event, Event, String> {
        @Override
        public void processElement(Event left, Event right, Context context, Collector<String> out) {
            out.collect(left.serial() + " " + right.serial() + " " + context.getTimestamp());
        }
    }

    static final class SameKind extends IterativeCondition<Event> {
        @Override
        public boolean filter(Event event, Context<Event> context) throws Exception {
            return context.getEventsForPattern("a").iterator().next().kind() == event.kind();
        }
    }
}
