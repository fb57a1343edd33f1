package dev.headrace.datastream.conformance;

import static java.time.Duration.ofMillis;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.KeyedStream;
import dev.headrace.datastream.functions.AggregateFunction;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.MapFunction;
import dev.headrace.datastream.state.CheckpointedFunction;
import dev.headrace.datastream.state.FunctionInitializationContext;
import dev.headrace.datastream.state.FunctionSnapshotContext;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.datastream.windowing.CountTrigger;
import dev.headrace.datastream.windowing.ProcessWindowFunction;
import dev.headrace.datastream.windowing.PurgingTrigger;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.types.FormerName;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Two versions of a job whose classes have changed in between, wherever they are stored. */
@SuppressWarnings("SameNameButDifferent") // They are versions of one class.
final class Evolving {
    private static final String FORMER = "dev.headrace.datastream.conformance.Evolving$Before$";

    private Evolving() {}

    interface Before {
        enum Status {
            OPEN,
            UNUSED,
            PAID
        }

        record Key(String name, int number) {}

        record Order(int amount, String customer, Status status, double dropped) {
            static Order of(Event event) {
                return new Order(event.value(), event.name(), Status.PAID, 0.5);
            }
        }
    }

    interface After {
        @FormerName(FORMER + "Status")
        enum Status {
            PAID,
            OPEN
        }

        @FormerName(FORMER + "Key")
        record Key(long number, String name) {}

        @FormerName(FORMER + "Order")
        record Order(Status status, @FormerName("customer") String buyer, long amount, List<String> notes) {
            static Order of(Event event) {
                return new Order(Status.OPEN, event.name(), event.value(), List.of());
            }
        }
    }

    interface Careless {
        @FormerName(FORMER + "Key")
        record Key(String name) {}

        @FormerName(FORMER + "Order")
        record Order(int amount, String buyer, Before.Status status, double dropped) {}
    }

    static SteppedJob.Definition before() {
        return events -> define(
                events.keyBy(event -> new Before.Key(event.name(), (int) -event.key())),
                TypeInformation.of(Before.Order.class),
                Before.Order::of);
    }

    static SteppedJob.Definition after() {
        return events -> define(
                events.keyBy(event -> new After.Key(-event.key(), event.name())),
                TypeInformation.of(After.Order.class),
                After.Order::of);
    }

    /** What {@link #after} gives for an event of value 2, if {@link #before} had one of value 1. */
    static Stream<String> expected(long key) {
        Object migrated = new After.Order(After.Status.PAID, "key " + key, 1, null);
        return Stream.of(
                "keyed: " + migrated + " @0",
                "union: true @0",
                "counted: " + List.of(migrated, After.Order.of(new Event(key, 0, 0, 2))) + " @" + Long.MAX_VALUE,
                "triggered: " + migrated + " @9");
    }

    private static <K, T> List<DataStream<?>> define(
            KeyedStream<Event, K> keyed, TypeInformation<T> type, MapFunction<Event, T> orderOf) {
        Probe probe = new Probe((event, states) -> {
            MapState<Long, T> orders = states.getMapState(new MapStateDescriptor<>("orders", Types.LONG, type));
            T before = orders.get(event.key());
            orders.put(event.key(), orderOf.map(event));
            return before;
        });
        return List.of(
                keyed.map(probe).uid("keyed"),
                keyed.map(new Known<>(type, orderOf)).returns(Types.BOOLEAN).uid("union"),
                keyed.countWindow(2)
                        .aggregate(new Orders<>(orderOf), Types.LIST(type), Types.STRING)
                        .uid("counted"),
                keyed.window(TumblingEventTimeWindows.of(ofMillis(10)))
                        .trigger(PurgingTrigger.of(CountTrigger.of(1)))
                        .process(new FirstOfWindow<>(type, orderOf), Types.STRING)
                        .uid("triggered"));
    }

    /** Whether the union list had an order of the event's key. */
    private static final class Known<T> implements MapFunction<Event, Boolean>, CheckpointedFunction {
        private static final long serialVersionUID = 1L;

        private final TypeInformation<T> type;
        private final MapFunction<Event, T> orderOf;
        private transient ListState<T> orders;

        Known(TypeInformation<T> type, MapFunction<Event, T> orderOf) {
            this.type = type;
            this.orderOf = orderOf;
        }

        @Override
        public void initializeState(FunctionInitializationContext context) throws Exception {
            orders = context.getOperatorStateStore().getUnionListState(new ListStateDescriptor<>("orders", type));
        }

        @Override
        public void snapshotState(FunctionSnapshotContext context) {}

        @Override
        public Boolean map(Event event) throws Exception {
            orders.add(orderOf.map(event));
            return Processed.listOf(orders.get()).contains(new After.Order(After.Status.PAID, event.name(), 1, null));
        }
    }

    private record Orders<T>(MapFunction<Event, T> orderOf) implements AggregateFunction<Event, List<T>, String> {
        @Override
        public List<T> createAccumulator() {
            return new ArrayList<>();
        }

        @Override
        public List<T> add(Event event, List<T> orders) {
            try {
                orders.add(orderOf.map(event));
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
            return orders;
        }

        @Override
        public String getResult(List<T> orders) {
            return orders.toString();
        }

        @Override
        public List<T> merge(List<T> first, List<T> second) {
            throw new UnsupportedOperationException("Count windows do not merge.");
        }
    }

    private static final class FirstOfWindow<K, T> extends ProcessWindowFunction<Event, String, K, TimeWindow> {
        private static final long serialVersionUID = 1L;

        private final TypeInformation<T> type;
        private final MapFunction<Event, T> orderOf;

        FirstOfWindow(TypeInformation<T> type, MapFunction<Event, T> orderOf) {
            this.type = type;
            this.orderOf = orderOf;
        }

        @Override
        public void process(K key, Context context, Iterable<Event> events, Collector<String> out) throws Exception {
            ValueState<T> first = context.windowState().getState(new ValueStateDescriptor<>("first", type));
            if (first.value() == null) {
                first.update(orderOf.map(events.iterator().next()));
            }
            out.collect(first.value().toString());
        }
    }
}
