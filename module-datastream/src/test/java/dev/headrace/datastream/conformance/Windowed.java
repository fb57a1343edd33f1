package dev.headrace.datastream.conformance;

import static java.time.Duration.ofMillis;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.KeyedStream;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.WindowedStream;
import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.ReducingState;
import dev.headrace.datastream.state.ReducingStateDescriptor;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.datastream.windowing.ContinuousEventTimeTrigger;
import dev.headrace.datastream.windowing.ContinuousProcessingTimeTrigger;
import dev.headrace.datastream.windowing.CountTrigger;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.GlobalWindows;
import dev.headrace.datastream.windowing.ProcessWindowFunction;
import dev.headrace.datastream.windowing.ProcessingTimeSessionWindows;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.datastream.windowing.SlidingProcessingTimeWindows;
import dev.headrace.datastream.windowing.TimeEvictor;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.datastream.windowing.TumblingProcessingTimeWindows;
import dev.headrace.datastream.windowing.WindowAssigner;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.ArrayList;
import java.util.List;

/** A window operator of every kind, between them with every fold. Stored fixtures depend on these: add, never change. */
final class Windowed {
    static final OutputTag<Event> LATE = new OutputTag<>("late", TypeInformation.of(Event.class));

    private final List<DataStream<?>> results = new ArrayList<>();
    private final KeyedStream<Event, Long> byNumber;
    private final KeyedStream<Event, String> byName;

    private Windowed(DataStream<Event> events) {
        byNumber = events.keyBy(Event::key);
        byName = events.keyBy(Event::name);
    }

    static List<DataStream<?>> define(DataStream<Event> events) {
        Windowed windowed = new Windowed(events);
        windowed.aligned();
        windowed.sessions();
        windowed.counted();
        windowed.triggered();
        return windowed.results;
    }

    private void aligned() {
        var tumbling = TumblingEventTimeWindows.of(ofMillis(40), ofMillis(7));
        var sliding = SlidingEventTimeWindows.of(ofMillis(50), ofMillis(15));
        add("tumbling", window(byNumber, tumbling).aggregate(new Serials()));
        add("tumbling list", window(byName, tumbling).process(new Listing<>()));
        add(
                "tumbling kept",
                window(byName, tumbling).allowedLateness(ofMillis(25)).sum("value"));
        add("sliced sum", window(byNumber, sliding).sum("value"));
        add("sliced best", window(byName, sliding).maxBy("value", false));
        add("sliding reduce", window(byNumber, sliding).reduce(Windowed::mix));
        add(
                "clocked",
                window(byName, TumblingProcessingTimeWindows.of(ofMillis(30))).min("value"));
        add(
                "clocked slices",
                window(byNumber, SlidingProcessingTimeWindows.of(ofMillis(60), ofMillis(20)))
                        .sum("value"));
    }

    private void sessions() {
        var sessions = EventTimeSessionWindows.withGap(ofMillis(12));
        add("sessions", window(byNumber, sessions).minBy("value"));
        add("session list", window(byName, sessions).process(new Listing<>()));
        add(
                "clocked sessions",
                window(byName, ProcessingTimeSessionWindows.withGap(ofMillis(15)))
                        .sum("value"));
    }

    private void counted() {
        add("count", byNumber.countWindow(3).reduce(Windowed::mix));
        add("sliding count", byName.countWindow(4, 2).sum("value"));
        add(
                "whole input",
                byName.window(GlobalWindows.createWithEndOfStreamTrigger()).max("value"));
    }

    private void triggered() {
        var sliding = SlidingEventTimeWindows.of(ofMillis(40), ofMillis(20));
        var sessions = EventTimeSessionWindows.withGap(ofMillis(12));
        add(
                "window state",
                window(byNumber, sliding).allowedLateness(ofMillis(30)).process(new Remembering()));
        add(
                "continuous",
                window(byName, sliding)
                        .trigger(ContinuousEventTimeTrigger.of(ofMillis(10)))
                        .sum("value"));
        add(
                "merging count",
                window(byNumber, sessions).trigger(CountTrigger.of(3)).aggregate(new Serials()));
        add(
                "kept sessions",
                window(byName, sessions).allowedLateness(ofMillis(20)).sum("value"));
        add(
                "evicting",
                window(byNumber, sliding).evictor(TimeEvictor.of(ofMillis(15))).process(new Listing<>()));
        add(
                "clocked trigger",
                window(byName, TumblingProcessingTimeWindows.of(ofMillis(50)))
                        .trigger(ContinuousProcessingTimeTrigger.of(ofMillis(20)))
                        .sum("value"));
    }

    private static <K> WindowedStream<Event, K, TimeWindow> window(
            KeyedStream<Event, K> keyed, WindowAssigner<? super Event, TimeWindow> assigner) {
        return keyed.window(assigner).sideOutputLateData(LATE);
    }

    private void add(String uid, SingleOutputStreamOperator<?> operator) {
        results.add(operator.uid(uid));
        results.add(operator.getSideOutput(LATE));
    }

    /** Depends on the order of its arguments. */
    static Event mix(Event first, Event second) {
        return first.withValue(31 * first.value() + second.value());
    }

    /** Changes its accumulator in place. */
    static final class Serials implements AggregateFunction<Event, List<Integer>, String> {
        private static final long serialVersionUID = 1L;

        @Override
        public List<Integer> createAccumulator() {
            return new ArrayList<>();
        }

        @Override
        public List<Integer> add(Event event, List<Integer> serials) {
            serials.add(event.serial());
            return serials;
        }

        @Override
        public String getResult(List<Integer> serials) {
            return serials.stream().sorted().toList().toString();
        }

        @Override
        public List<Integer> merge(List<Integer> first, List<Integer> second) {
            first.addAll(second);
            return first;
        }
    }

    private static final class Listing<K> extends ProcessWindowFunction<Event, String, K, TimeWindow> {
        private static final long serialVersionUID = 1L;

        @Override
        public void process(K key, Context context, Iterable<Event> events, Collector<String> out) {
            List<Integer> serials = new ArrayList<>();
            events.forEach(event -> serials.add(event.serial()));
            out.collect(key + " " + context.window() + " " + serials + " at " + context.currentWatermark());
        }
    }

    /** Asks for its state only when it fires, and for some of it only now and then. */
    private static final class Remembering extends ProcessWindowFunction<Event, String, Long, TimeWindow> {
        private static final long serialVersionUID = 1L;

        @Override
        public void process(Long key, Context context, Iterable<Event> events, Collector<String> out) throws Exception {
            ValueState<Integer> firings =
                    context.windowState().getState(new ValueStateDescriptor<>("firings", Types.INT));
            firings.update(firings.value() == null ? 1 : firings.value() + 1);
            // Named like the operator's own table.
            ReducingState<Long> all = context.globalState()
                    .getReducingState(new ReducingStateDescriptor<>("panes", Long::sum, Types.LONG));
            all.add(1L);
            out.collect(key + " " + context.window() + " " + firings.value() + " of " + all.get());
            if (key % 3 == 0) {
                ListState<Long> times =
                        context.windowState().getListState(new ListStateDescriptor<>("times", Types.LONG));
                times.add(context.currentWatermark());
                out.collect(key + " " + context.window() + " " + Processed.listOf(times.get()));
            }
        }
    }
}
