// Rolling aggregations, keyed state in plain rich functions, side outputs, co-functions, broadcast and operator state.
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.BroadcastStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.co.CoMapFunction;
import org.apache.flink.streaming.api.functions.co.KeyedBroadcastProcessFunction;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

public class StateEveryFunction {
    static final OutputTag<Integer> FREE = new OutputTag<Integer>("free") {};
    static final MapStateDescriptor<String, Integer> LIMITS = new MapStateDescriptor<>("limits", Types.STRING, Types.INT);
    static final ListStateDescriptor<Sale> HELD = new ListStateDescriptor<>("held", Sale.class);

    static class Changes extends RichFilterFunction<Sale> {
        private transient ValueState<Integer> last;
        @Override public void open(OpenContext ctx) {
            ValueStateDescriptor<Integer> descriptor = new ValueStateDescriptor<>("last", Types.INT);
            descriptor.enableTimeToLive(StateTtlConfig.newBuilder(Duration.ofHours(1)).updateTtlOnReadAndWrite().cleanupIncrementally(5, false).build());
            last = getRuntimeContext().getState(descriptor);
        }
        @Override public boolean filter(Sale sale) throws Exception {
            boolean changed = !Integer.valueOf(sale.price.cents).equals(last.value());
            last.update(sale.price.cents);
            return changed;
        }
    }

    static class Numbering implements MapFunction<Sale, String>, CheckpointedFunction {
        private transient ListState<Integer> serials;
        private transient ValueState<Tuple2<Integer, Long>> totals;
        @SuppressWarnings("deprecation")
        @Override public void initializeState(FunctionInitializationContext ctx) throws Exception {
            serials = ctx.getOperatorStateStore().getUnionListState(new ListStateDescriptor<>("serials", Types.INT));
            totals = ctx.getKeyedStateStore().getState(new ValueStateDescriptor<>("totals", Types.<Tuple2<Integer, Long>>TUPLE(Types.INT, Types.LONG), Tuple2.of(0, 0L)));
        }
        @Override public void snapshotState(FunctionSnapshotContext ctx) {}
        @Override public String map(Sale sale) throws Exception {
            String before = serials.get().iterator().hasNext() ? "" + serials.get().iterator().next() : "none";
            serials.update(List.of(sale.serial));
            Tuple2<Integer, Long> total = totals.value();
            total.f0++;
            total.f1 += sale.price.cents;
            totals.update(total);
            return before + total;
        }
    }

    /** Counts each side by 100 ms of event time, and reports when that has passed. */
    static class Tally extends KeyedCoProcessFunction<String, Sale, Sale, String> {
        private transient MapState<Long, Integer> counts;
        @Override public void open(OpenContext ctx) { counts = getRuntimeContext().getMapState(new MapStateDescriptor<>("counts", Long.class, Integer.class)); }
        private void add(int weight, Context ctx) throws Exception {
            long end = ctx.timestamp() / 100 * 100 + 99;
            counts.put(end, (counts.contains(end) ? counts.get(end) : 0) + weight);
            ctx.timerService().registerEventTimeTimer(end);
        }
        @Override public void processElement1(Sale sale, Context ctx, Collector<String> out) throws Exception { add(1, ctx); }
        @Override public void processElement2(Sale sale, Context ctx, Collector<String> out) throws Exception { add(1000, ctx); }
        @Override public void onTimer(long end, OnTimerContext ctx, Collector<String> out) throws Exception {
            out.collect(ctx.getCurrentKey() + " " + counts.get(end));
            counts.remove(end);
        }
    }

    /** Holds a shop's sales until its limit is known, so that the result does not depend on which stream comes first. */
    static class OverLimit extends KeyedBroadcastProcessFunction<String, Sale, Tuple2<String, Integer>, String> {
        @Override public void processElement(Sale sale, ReadOnlyContext ctx, Collector<String> out) throws Exception {
            Integer limit = ctx.getBroadcastState(LIMITS).get(ctx.getCurrentKey());
            if (limit == null) getRuntimeContext().getListState(HELD).add(sale);
            else if (sale.price.cents > limit) out.collect(sale.toString());
        }
        @Override public void processBroadcastElement(Tuple2<String, Integer> limit, Context ctx, Collector<String> out) throws Exception {
            ctx.getBroadcastState(LIMITS).put(limit.f0, limit.f1);
            ctx.applyToKeyedState(HELD, (shop, held) -> {
                if (!shop.equals(limit.f0)) return;
                for (Sale sale : held.get()) if (sale.price.cents > limit.f1) out.collect(sale.toString());
                held.clear();
            });
        }
    }

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        DataStream<Sale> all = sales(env, 4, 400, 25), other = sales(env, 5, 300, 25);
        KeyedStream<Sale, String> shops = all.keyBy(sale -> sale.shop);
        show("min", shops.min("price.cents"));
        show("maxBy", shops.maxBy("price.cents"));
        show("lastMinBy", shops.minBy("price.cents", false));
        DataStream<Tuple3<String, Integer, Double>> tuples = all.map(sale -> Tuple3.of(sale.shop, sale.serial, sale.price.cents / 3.0))
                .returns(Types.TUPLE(Types.STRING, Types.INT, Types.DOUBLE));
        show("maxAt", tuples.keyBy(tuple -> tuple.f0).max(2));
        show("sumAt", tuples.keyBy(tuple -> tuple.f0).sum(2));
        show("project", tuples.project(2, 0));
        show("changes", shops.filter(new Changes()));
        show("numbering", shops.map(new Numbering()));
        SingleOutputStreamOperator<Sale> paid = all.process(new ProcessFunction<Sale, Sale>() {
            @Override public void processElement(Sale sale, Context ctx, Collector<Sale> out) {
                if (sale.price.cents == 0) ctx.output(FREE, sale.serial); else out.collect(sale);
            }
        });
        show("paid", paid);
        show("free", paid.getSideOutput(FREE));
        show("coMap", all.connect(tuples).map(new CoMapFunction<Sale, Tuple3<String, Integer, Double>, String>() {
            @Override public String map1(Sale sale) { return sale.toString(); }
            @Override public String map2(Tuple3<String, Integer, Double> tuple) { return tuple.toString(); }
        }));
        show("tally", all.connect(other).keyBy(sale -> sale.shop, sale -> sale.shop).process(new Tally()));
        BroadcastStream<Tuple2<String, Integer>> limits = env.fromData(Tuple2.of("s0", 1), Tuple2.of("s1", 4)).broadcast(LIMITS);
        RESULTS.add(shops.connect(limits).process(new OverLimit()).map(line -> "overLimit " + line));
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
