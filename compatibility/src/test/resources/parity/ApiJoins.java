// Window joins and co-groups over sliding and session windows, with a trigger; interval joins with open bounds and side outputs.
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
import org.apache.flink.api.common.functions.FlatJoinFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichCoGroupFunction;
import org.apache.flink.api.common.functions.RichJoinFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.triggers.EventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.PurgingTrigger;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

public class ApiJoins {
    public record Event(String key, long time) {
        @Override public String toString() { return key + time; }
    }

    static DataStream<Event> events(StreamExecutionEnvironment env, String... codes) {
        return env.fromData(codes).map(code -> new Event(code.substring(0, 1), Long.parseLong(code.substring(1)))).assignTimestampsAndWatermarks(perEvent(1, (e, ts) -> e.time()));
    }

    static List<String> sorted(Iterable<Event> events) {
        List<String> all = new ArrayList<>();
        events.forEach(event -> all.add(event.toString()));
        all.sort(null);
        return all;
    }

    public static class Sides extends RichCoGroupFunction<Event, Event, String> {
        private String name;
        @Override public void open(OpenContext ctx) { name = "g" + getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks(); }
        @Override public void coGroup(Iterable<Event> left, Iterable<Event> right, Collector<String> out) { out.collect(name + sorted(left) + sorted(right)); }
    }

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        DataStream<Event> left = events(env, "a1", "b3", "a6", "a14", "c20", "a31");
        DataStream<Event> right = events(env, "a2", "a6", "b9", "a11", "d20", "a36");
        show("sliding flat join", left.join(right).where(Event::key).equalTo(Event::key).window(SlidingEventTimeWindows.of(Duration.ofMillis(10), Duration.ofMillis(5)))
                .apply(new FlatJoinFunction<Event, Event, String>() {
                    @Override public void join(Event l, Event r, Collector<String> out) { if (l.time() != r.time()) out.collect(l + "-" + r); }
                }));
        show("session join", left.join(right).where(Event::key, Types.STRING).equalTo(Event::key, Types.STRING).window(EventTimeSessionWindows.withGap(Duration.ofMillis(4)))
                .apply((Event l, Event r) -> l + "-" + r, Types.STRING));
        show("rich join with times", left.join(right).where(Event::key).equalTo(Event::key).window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                .apply(new RichJoinFunction<Event, Event, Long>() {
                    @Override public Long join(Event l, Event r) { return 100 * l.time() + r.time(); }
                }).process(new ProcessFunction<Long, String>() {
                    @Override public void processElement(Long pair, Context ctx, Collector<String> out) { out.collect(pair + "@" + ctx.timestamp()); }
                }));
        show("session groups", left.coGroup(right).where(Event::key).equalTo(Event::key).window(EventTimeSessionWindows.withGap(Duration.ofMillis(5))).apply(new Sides()));
        show("purging groups", left.coGroup(right).where(Event::key).equalTo(Event::key).window(TumblingEventTimeWindows.of(Duration.ofMillis(20)))
                .trigger(PurgingTrigger.of(EventTimeTrigger.create())).allowedLateness(Duration.ofMillis(5)).apply(new Sides()));
        OutputTag<String> same = new OutputTag<>("same", Types.STRING);
        SingleOutputStreamOperator<String> near = left.keyBy(Event::key).intervalJoin(right.keyBy(Event::key)).inEventTime()
                .between(Duration.ofMillis(-4), Duration.ofMillis(5)).lowerBoundExclusive().upperBoundExclusive()
                .process(new ProcessJoinFunction<Event, Event, String>() {
                    @Override public void processElement(Event l, Event r, Context ctx, Collector<String> out) {
                        if (ctx.getLeftTimestamp() == ctx.getRightTimestamp()) ctx.output(same, l.toString());
                        else out.collect(l + "-" + r + "@" + ctx.getTimestamp());
                    }
                });
        show("open interval", near);
        show("open interval same time", near.getSideOutput(same));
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
