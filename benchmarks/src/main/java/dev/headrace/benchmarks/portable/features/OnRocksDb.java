package dev.headrace.benchmarks.portable.features;

import dev.headrace.benchmarks.portable.Input;
import dev.headrace.benchmarks.portable.Workload;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Keyed state on each engine's RocksDB back end, with the same managed memory. Keys are drawn evenly at random. */
public final class OnRocksDb {
    private static final long MILLION = 1_000_000;
    private static final int MANY_KEYS = 1_000_000;
    private static final Map<String, String> ROCKSDB =
            Map.of("state.backend.type", "rocksdb", "taskmanager.memory.managed.size", "256m");

    private OnRocksDb() {}

    public static List<Workload> all() {
        // A twentieth of the keys fit, so that nearly every update goes to RocksDB, as with far more keys.
        Map<String, String> smallCache = new HashMap<>(ROCKSDB);
        smallCache.put("state.backend.rocksdb.write-back-cache.size", "4m");
        return List.of(
                Workload.of("rocks-few-keys", 3 * MILLION, (env, input) -> count(env, input, false))
                        .with(ROCKSDB),
                Workload.of("rocks-many-keys", 3 * MILLION, OnRocksDb::countManyKeys)
                        .with(ROCKSDB),
                Workload.of("rocks-uncached", 3 * MILLION, OnRocksDb::countManyKeys)
                        .with(smallCache),
                Workload.of(
                                "rocks-map",
                                2 * MILLION,
                                (env, input) -> Reading.bySensor(env, input).map(new Stateful.CountByKind()))
                        .with(ROCKSDB),
                Workload.of(
                                "rocks-list",
                                MILLION,
                                (env, input) -> Reading.bySensor(env, input).flatMap(new Stateful.Batches()))
                        .with(ROCKSDB),
                Workload.of("rocks-timers", MILLION, (env, input) -> count(env, input, true))
                        .with(ROCKSDB),
                Workload.of("rocks-windows", MILLION, OnRocksDb::windows).with(ROCKSDB));
    }

    private static DataStream<Long> countManyKeys(StreamExecutionEnvironment env, Input input) {
        return count(env, new Input(input.records(), input.parallelism(), MANY_KEYS, input.seed()), false);
    }

    private static DataStream<Long> count(StreamExecutionEnvironment env, Input input, boolean withTimers) {
        return Reading.bySensor(env, input).process(new Count(withTimers));
    }

    private static DataStream<Long> windows(StreamExecutionEnvironment env, Input input) {
        return Reading.bySensor(env, input)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .apply(
                        (Long sensor, TimeWindow window, Iterable<Reading> all, Collector<Long> out) ->
                                all.forEach(reading -> out.collect(Input.hash(reading.value(), window.getEnd()))),
                        Types.LONG);
    }

    @SuppressWarnings("NullAway.Init")
    private static final class Count extends KeyedProcessFunction<Long, Reading, Long> {
        private static final long serialVersionUID = 1L;

        private final boolean withTimers;
        private transient ValueState<Long> count;

        Count(boolean withTimers) {
            this.withTimers = withTimers;
        }

        @Override
        public void open(OpenContext context) {
            count = getRuntimeContext().getState(new ValueStateDescriptor<>("count", Types.LONG));
        }

        @Override
        public void processElement(Reading reading, Context context, Collector<Long> out) throws Exception {
            long next = Objects.requireNonNullElse(count.value(), 0L) + 1;
            count.update(next);
            out.collect(next);
            if (withTimers) {
                context.timerService().registerEventTimeTimer(reading.time() + 1000);
            }
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Long> out) {
            out.collect(Input.hash(time, context.getCurrentKey()));
        }
    }
}
