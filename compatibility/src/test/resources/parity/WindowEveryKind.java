// Built-in aggregations, evictors, custom and merging assigners, windows without keys, window joins and co-groups.
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.CoGroupFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessAllWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.MergingWindowAssigner;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.evictors.CountEvictor;
import org.apache.flink.streaming.api.windowing.evictors.DeltaEvictor;
import org.apache.flink.streaming.api.windowing.evictors.TimeEvictor;
import org.apache.flink.streaming.api.windowing.triggers.ContinuousEventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.CountTrigger;
import org.apache.flink.streaming.api.windowing.triggers.EventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.PurgingTrigger;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

public class WindowEveryKind {
    static final OutputTag<Sale> LATE = new OutputTag<Sale>("late") {};

    static Duration ms(long millis) { return Duration.ofMillis(millis); }

    static class Serials<W extends Window> implements WindowFunction<Sale, String, String, W> {
        @Override public void apply(String shop, W window, Iterable<Sale> sales, Collector<String> out) {
            List<Integer> serials = new ArrayList<>();
            sales.forEach(sale -> serials.add(sale.serial));
            serials.sort(null);
            out.collect(shop + window + serials);
        }
    }

    static class Count implements AggregateFunction<Sale, Long, Long> {
        @Override public Long createAccumulator() { return 0L; }
        @Override public Long add(Sale sale, Long count) { return count + 1; }
        @Override public Long getResult(Long count) { return count; }
        @Override public Long merge(Long a, Long b) { return a + b; }
    }

    /** As many windows as the price has cents, none for a free item. */
    static class ByPrice extends WindowAssigner<Sale, TimeWindow> {
        @Override public Collection<TimeWindow> assignWindows(Sale sale, long time, WindowAssignerContext ctx) {
            List<TimeWindow> windows = new ArrayList<>();
            for (int i = 1; i <= sale.price.cents; i++) windows.add(new TimeWindow(time - time % (i * 40), time - time % (i * 40) + i * 40));
            return windows;
        }
        @SuppressWarnings("unchecked")
        @Override public Trigger<Sale, TimeWindow> getDefaultTrigger() { return (Trigger<Sale, TimeWindow>) (Trigger<?, ?>) EventTimeTrigger.create(); }
        @Override public TypeSerializer<TimeWindow> getWindowSerializer(ExecutionConfig config) { return new TimeWindow.Serializer(); }
        @Override public boolean isEventTime() { return true; }
    }

    static class Visits extends MergingWindowAssigner<Object, TimeWindow> {
        @Override public Collection<TimeWindow> assignWindows(Object sale, long time, WindowAssignerContext ctx) { return List.of(new TimeWindow(time - 10, time + 15)); }
        @Override public void mergeWindows(Collection<TimeWindow> windows, MergeCallback<TimeWindow> callback) { TimeWindow.mergeWindows(windows, callback); }
        @Override public Trigger<Object, TimeWindow> getDefaultTrigger() { return EventTimeTrigger.create(); }
        @Override public TypeSerializer<TimeWindow> getWindowSerializer(ExecutionConfig config) { return new TimeWindow.Serializer(); }
        @Override public boolean isEventTime() { return true; }
    }

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        DataStream<Sale> all = sales(env, 1, 600, 200);
        KeyedStream<Sale, String> shops = all.keyBy(sale -> sale.shop);
        SlidingEventTimeWindows sliding = SlidingEventTimeWindows.of(ms(130), ms(40), ms(-7));
        TumblingEventTimeWindows tumbling = TumblingEventTimeWindows.of(ms(200));
        EventTimeSessionWindows sessions = EventTimeSessionWindows.withGap(ms(35));

        show("slidingMinBy", shops.window(sliding).minBy("price.cents"));
        show("slidingLastMaxBy", shops.window(sliding).maxBy("price.cents", false));
        show("tumblingMax", shops.window(tumbling).max("price.cents"));
        show("tumblingSum", shops.window(tumbling).sum("price.cents"));
        SingleOutputStreamOperator<Long> hopping = shops.window(SlidingEventTimeWindows.of(ms(30), ms(70))).sideOutputLateData(LATE).aggregate(new Count());
        show("hopping", hopping);
        show("hoppingLate", hopping.getSideOutput(LATE));
        SingleOutputStreamOperator<Long> visits = shops.window(sessions).sideOutputLateData(LATE).aggregate(new Count());
        show("sessions", visits);
        show("sessionsLate", visits.getSideOutput(LATE));
        show("sessionsCounted", shops.window(sessions).trigger(CountTrigger.of(3)).apply(new Serials<>()));
        show("sessionsContinuous", shops.window(sessions).trigger(ContinuousEventTimeTrigger.of(ms(25))).allowedLateness(ms(20)).aggregate(new Count()));
        show("sessionsPurging", shops.window(sessions).trigger(PurgingTrigger.of(EventTimeTrigger.create())).allowedLateness(ms(90)).apply(new Serials<>()));
        show("customAssigner", shops.window(new ByPrice()).apply(new Serials<>()));
        show("customMerging", shops.window(new Visits()).apply(new Serials<>()));
        show("countEvictor", shops.window(tumbling).evictor(CountEvictor.of(2)).aggregate(new Count()));
        show("timeEvictor", shops.window(tumbling).allowedLateness(ms(100)).evictor(TimeEvictor.of(ms(60), true)).apply(new Serials<>()));
        show("deltaEvictor", shops.window(tumbling).evictor(DeltaEvictor.<Sale, TimeWindow>of(2, (a, b) -> Math.abs(a.price.cents - b.price.cents))).apply(new Serials<>()));
        show("emptied", shops.window(tumbling).evictor(CountEvictor.of(0)).apply(new Serials<>()));
        show("count", shops.countWindow(7).sum("serial"));
        show("slidingCount", shops.countWindow(5, 2).apply(new Serials<>()));
        show("all", all.windowAll(sliding).aggregate(new Count(), new ProcessAllWindowFunction<Long, String, TimeWindow>() {
            @Override public void process(Context ctx, Iterable<Long> count, Collector<String> out) { out.collect(ctx.window() + "" + count.iterator().next()); }
        }));
        show("allCount", all.countWindowAll(9, 4).maxBy("price.cents"));

        // Neither side has late records, which would make the result depend on how the two interleave.
        DataStream<Sale> left = sales(env, 2, 200, 25), right = sales(env, 3, 300, 25);
        show("join", left.join(right).where(sale -> sale.shop).equalTo(sale -> sale.shop).window(sliding).apply((a, b) -> a + "+" + b));
        show("flatJoin", left.join(right).where(sale -> sale.price.cents).equalTo(sale -> sale.price.cents).window(sessions)
                .apply((Sale a, Sale b, Collector<String> out) -> { if (a.shop.equals(b.shop)) out.collect(a + "+" + b); }, Types.STRING));
        show("coGroup", left.coGroup(right).where(sale -> sale.shop).equalTo(sale -> sale.shop).window(tumbling).apply(new CoGroupFunction<Sale, Sale, String>() {
            @Override public void coGroup(Iterable<Sale> a, Iterable<Sale> b, Collector<String> out) { out.collect(a + "|" + b); }
        }));
        report();
    }

    static DataStream<Sale> sales(StreamExecutionEnvironment env, int seed, int count, int disorder) {
        Random random = new Random(seed);
        List<Sale> input = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            input.add(new Sale("s" + random.nextInt(3), 1000 + i * 10L - random.nextInt(disorder), i, new Price(random.nextInt(6))));
        }
        return env.fromData(input).assignTimestampsAndWatermarks(WatermarkStrategy.<Sale>forGenerator(ctx -> new WatermarkGenerator<Sale>() {
            @Override public void onEvent(Sale sale, long time, WatermarkOutput out) { out.emitWatermark(new Watermark(time - 30)); }
            @Override public void onPeriodicEmit(WatermarkOutput out) {}
        }).withTimestampAssigner((sale, previous) -> sale.time));
    }

    public static class Price {
        public int cents;
        public Price() {}
        Price(int cents) { this.cents = cents; }
    }

    public static class Sale {
        public String shop;
        public long time;
        public int serial;
        public Price price;
        public Sale() {}
        Sale(String shop, long time, int serial, Price price) { this.shop = shop; this.time = time; this.serial = serial; this.price = price; }
        @Override public String toString() { return shop + "#" + serial + "@" + time + "=" + price.cents; }
    }

    static final List<DataStream<String>> RESULTS = new ArrayList<>();

    static <T> void show(String label, DataStream<T> stream) {
        RESULTS.add(stream.process(new ProcessFunction<T, String>() {
            @Override public void processElement(T value, Context ctx, Collector<String> out) { out.collect(label + " " + value + " at " + ctx.timestamp()); }
        }));
    }

    static void report() throws Exception {
        Map<String, List<String>> byLabel = new TreeMap<>();
        try (CloseableIterator<String> lines = RESULTS.stream().reduce((a, b) -> a.union(b)).orElseThrow().executeAndCollect()) {
            lines.forEachRemaining(line -> byLabel.computeIfAbsent(line.split(" ")[0], label -> new ArrayList<>()).add(line));
        }
        byLabel.forEach((label, lines) -> {
            lines.sort(null);
            System.out.println("count=" + lines.size() + " checksum=" + lines.hashCode() + " first: " + lines.get(0));
        });
    }
}
