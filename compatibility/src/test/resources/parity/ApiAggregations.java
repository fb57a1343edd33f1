// Built-in aggregations by position and nested name, rolling and in windows of every kind, keyed and not.
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.eventtime.SerializableTimestampAssigner;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.ProcessAllWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.RichWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.GlobalWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;

public class ApiAggregations {
    public static class Reading {
        public String sensor;
        public long time;
        public Tuple2<String, Double> value;
        @Override public String toString() { return sensor + "@" + time + value; }
    }

    static Reading reading(String sensor, long time, double value) {
        Reading r = new Reading();
        r.sensor = sensor;
        r.time = time;
        r.value = Tuple2.of("n" + time, value);
        return r;
    }

    public static class Count implements AggregateFunction<Reading, Integer, Integer> {
        @Override public Integer createAccumulator() { return 0; }
        @Override public Integer add(Reading r, Integer n) { return n + 1; }
        @Override public Integer getResult(Integer n) { return n; }
        @Override public Integer merge(Integer a, Integer b) { return a + b; }
    }

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        DataStream<Reading> all = env.fromData(reading("a", 1, 5), reading("b", 2, 1), reading("a", 4, 3), reading("a", 7, 3), reading("b", 11, 8),
                reading("a", 12, 9), reading("a", 13, 9), reading("b", 30, 2)).assignTimestampsAndWatermarks(perEvent(1, (r, ts) -> r.time));
        KeyedStream<Reading, String> keyed = all.keyBy(r -> r.sensor);
        Duration ten = Duration.ofMillis(10);
        show("rolling minBy last", keyed.minBy("value.f1", false));
        show("rolling max", keyed.max("value.1"));
        show("rolling max text", keyed.max("value.f0"));
        show("tumbling maxBy last", keyed.window(TumblingEventTimeWindows.of(ten)).maxBy("value.f1", false));
        show("sliding min", keyed.window(SlidingEventTimeWindows.of(ten, Duration.ofMillis(5), Duration.ofMillis(2))).min("value.f1"));
        show("sliding sum", keyed.window(SlidingEventTimeWindows.of(ten, Duration.ofMillis(4))).sum("time"));
        show("sliding minBy", keyed.window(SlidingEventTimeWindows.of(ten, Duration.ofMillis(5))).minBy("value.f1"));
        show("session sum", keyed.window(EventTimeSessionWindows.withGap(Duration.ofMillis(4))).sum("value.f1"));
        show("count sum", keyed.countWindow(2).sum("time"));
        show("all count", all.countWindowAll(3, 2).max("time"));
        show("all minBy", all.windowAll(TumblingEventTimeWindows.of(ten)).minBy("value.f1"));
        show("all sessions", all.windowAll(EventTimeSessionWindows.withGap(Duration.ofMillis(3))).aggregate(new Count()));
        show("end of stream", keyed.window(GlobalWindows.createWithEndOfStreamTrigger()).aggregate(new Count()));
        show("all aggregate process", all.windowAll(TumblingEventTimeWindows.of(ten)).aggregate(new Count(), new ProcessAllWindowFunction<Integer, String, TimeWindow>() {
            @Override public void process(Context ctx, Iterable<Integer> counts, Collector<String> out) { out.collect(ctx.window() + "=" + counts.iterator().next()); }
        }));
        show("reduce apply", keyed.window(TumblingEventTimeWindows.of(ten)).reduce((x, y) -> y, new WindowFunction<Reading, String, String, TimeWindow>() {
            @Override public void apply(String key, TimeWindow window, Iterable<Reading> last, Collector<String> out) { out.collect(key + window.maxTimestamp() + last.iterator().next()); }
        }));
        show("rich apply", keyed.window(TumblingEventTimeWindows.of(ten)).apply(new RichWindowFunction<Reading, String, String, TimeWindow>() {
            private int fired;
            @Override public void open(OpenContext ctx) { fired = 100; }
            @Override public void apply(String key, TimeWindow window, Iterable<Reading> in, Collector<String> out) { out.collect("" + fired++); }
        }));

        DataStream<Tuple3<String, Integer, Short>> triples = env.fromData(Tuple3.of("x", 3, (short) 30000), Tuple3.of("x", 1, (short) 30000), Tuple3.of("y", 2, (short) 1));
        show("short sum", triples.keyBy(t -> t.f0).sum(2));
        show("tuple minBy", triples.keyBy(t -> t.f0).minBy(1));
        show("tuple key", triples.keyBy(t -> Tuple2.of(t.f0, t.f2), Types.TUPLE(Types.STRING, Types.SHORT)).sum("f1"));
        show("project", triples.project(2, 0));
        show("plain max", env.fromData(3, 9, 4).keyBy(n -> 0).max(0));
        show("array sum", env.fromData(new int[] {1, 10}, new int[] {1, 5}, new int[] {2, 7}).keyBy(a -> a[0]).sum(1));
        run(env);
    }

    static <T> WatermarkStrategy<T> perEvent(long lag, SerializableTimestampAssigner<T> time) {
        return WatermarkStrategy.<T>forGenerator(ctx -> new WatermarkGenerator<T>() {
            @Override public void onEvent(T e, long ts, WatermarkOutput out) { out.emitWatermark(new Watermark(ts - lag)); }
            @Override public void onPeriodicEmit(WatermarkOutput out) {}
        }).withTimestampAssigner(time);
    }

    static final Map<String, CloseableIterator<?>> RESULTS = new TreeMap<>();

    static void show(String label, DataStream<?> stream) { RESULTS.put(label, stream.collectAsync()); }

    static void run(StreamExecutionEnvironment env) throws Exception {
        env.execute();
        RESULTS.forEach((label, results) -> {
            List<String> lines = new ArrayList<>();
            results.forEachRemaining(result -> lines.add(result instanceof int[] array ? Arrays.toString(array) : String.valueOf(result)));
            lines.sort(null);
            System.out.println(label + " " + lines);
        });
    }
}
