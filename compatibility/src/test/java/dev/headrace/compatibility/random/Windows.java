package dev.headrace.compatibility.random;

import static dev.headrace.compatibility.random.Event.mix;
import static dev.headrace.compatibility.random.Events.STEP;

import dev.headrace.compatibility.random.Stage.Place;
import dev.headrace.datastream.SingleOutputStreamOperator;
import dev.headrace.datastream.WindowedStream;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.Mergeable;
import dev.headrace.datastream.functions.ReduceFunction;
import dev.headrace.datastream.functions.SharedHandle;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.datastream.windowing.EventTimeSessionWindows;
import dev.headrace.datastream.windowing.ProcessWindowFunction;
import dev.headrace.datastream.windowing.ProcessingTimeSessionWindows;
import dev.headrace.datastream.windowing.SlidingEventTimeWindows;
import dev.headrace.datastream.windowing.SlidingProcessingTimeWindows;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.datastream.windowing.TumblingProcessingTimeWindows;
import dev.headrace.datastream.windowing.Window;
import dev.headrace.datastream.windowing.WindowAssigner;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.Objects;
import java.util.SplittableRandom;

/** Random windows, and random functions on them. */
@SuppressWarnings("serial") // The functions are only ever copied within one JVM.
final class Windows {
    private Windows() {}

    /** @param span about how much time one event's windows cover in all */
    record Chosen<T>(String name, WindowAssigner<T, TimeWindow> assigner, long span) {}

    static Chosen<Object> aligned(SplittableRandom random) {
        long slide = STEP * random.nextLong(1, 25);
        Duration offset = Duration.ofMillis(STEP * random.nextLong(slide / STEP));
        if (random.nextBoolean()) {
            return new Chosen<>(
                    "tumbling " + slide + " from " + offset.toMillis(),
                    TumblingEventTimeWindows.of(Duration.ofMillis(slide), offset),
                    slide);
        }
        long size = STEP * random.nextLong(1, 4 * slide / STEP + 1);
        return new Chosen<>(
                "sliding " + size + " by " + slide + " from " + offset.toMillis(),
                SlidingEventTimeWindows.of(Duration.ofMillis(size), Duration.ofMillis(slide), offset),
                size * size / slide);
    }

    /** A gap is one more than a multiple of the step; see {@link RandomGraph}. */
    static Chosen<? super Event> ofEventTime(SplittableRandom random) {
        long gap = STEP * random.nextLong(1, 15) + 1;
        return switch (random.nextInt(5)) {
            case 0 -> new Chosen<>("session " + gap, EventTimeSessionWindows.withGap(Duration.ofMillis(gap)), gap);
            case 1 ->
                new Chosen<>(
                        "dynamic session " + gap,
                        EventTimeSessionWindows.<Event>withDynamicGap(event -> gap + STEP * (event.value() & 7)),
                        gap);
            default -> aligned(random);
        };
    }

    static Chosen<? super Event> ofProcessingTime(SplittableRandom random) {
        Duration size = Duration.ofMillis(2 * random.nextLong(2, 15));
        return switch (random.nextInt(3)) {
            case 0 -> new Chosen<>("tumbling", TumblingProcessingTimeWindows.of(size), 0);
            case 1 -> new Chosen<>("sliding", SlidingProcessingTimeWindows.of(size, size.dividedBy(2)), 0);
            default -> new Chosen<>("session", ProcessingTimeSessionWindows.withGap(size), 0);
        };
    }

    static final int FUNCTIONS = 9;

    /** None of them depends on the order of a window's events. */
    static <K, W extends Window> SingleOutputStreamOperator<Event> apply(
            WindowedStream<Event, K, W> windows, int function, SharedHandle<Stage> stage) {
        return switch (function) {
            case 0 -> windows.sum("value");
            case 1 -> windows.max("value");
            case 2 -> windows.minBy("value");
            case 3 -> windows.reduce(Windows::add);
            case 4 -> windows.reduce((ReduceFunction<Event> & Mergeable) Windows::add);
            case 5 -> windows.aggregate(new Functions.Sum());
            case 6 -> windows.aggregate(new MergeableSum());
            case 7 -> windows.reduce(Windows::add, new Digest<K, W>(stage), Event.TYPE);
            default -> windows.process(new Digest<>(stage), Event.TYPE);
        };
    }

    static Event add(Event first, Event second) {
        return new Event(Math.max(first.key(), second.key()), first.value() + second.value());
    }

    static final class MergeableSum extends Functions.Sum implements Mergeable {}

    /** Also counts the firings of the key, in state that outlives the window. */
    static final class Digest<K, W extends Window> extends ProcessWindowFunction<Event, Event, K, W> {
        private final SharedHandle<Stage> stage;

        Digest(SharedHandle<Stage> stage) {
            this.stage = stage;
        }

        @Override
        public void process(K key, Context context, Iterable<Event> events, Collector<Event> out) throws Exception {
            stage.get().pass(Place.TIMER);
            ValueState<Long> firings =
                    context.globalState().getState(new ValueStateDescriptor<>("firings", Types.LONG));
            firings.update(Objects.requireNonNullElse(firings.value(), 0L) + 1);
            Event sum = new Event(0, mix(context.window().maxTimestamp(), firings.value()));
            for (Event event : events) {
                sum = add(sum, event.with(0));
            }
            out.collect(sum);
        }
    }

    /** Gives the events as they came, for windows whose bounds or firings differ from run to run. */
    static final class Unpack<K, W extends Window> extends ProcessWindowFunction<Event, Event, K, W> {
        @Override
        public void process(K key, Context context, Iterable<Event> events, Collector<Event> out) {
            events.forEach(out::collect);
        }
    }
}
