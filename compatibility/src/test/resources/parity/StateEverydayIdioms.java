import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ReducingState;
import org.apache.flink.api.common.state.ReducingStateDescriptor;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.BasicTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeHint;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.api.java.typeutils.ListTypeInfo;
import org.apache.flink.api.java.typeutils.MapTypeInfo;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Histogram;
import org.apache.flink.metrics.HistogramStatistics;
import org.apache.flink.metrics.Meter;
import org.apache.flink.metrics.MeterView;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.runtime.metrics.DescriptiveStatisticsHistogram;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.co.ProcessJoinFunction;
import org.apache.flink.streaming.api.functions.windowing.RichWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.GlobalWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.GlobalWindow;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

// Keyed jobs as tutorials write them: metrics, a top list, composite keys, changing state in place.
public class StateEverydayIdioms {
    public enum Kind { VIEW, BUY }

    public static class Click {
        public String user;
        public Kind kind;
        public long time;
        public short items;
        public Tuple2<String, Float> price;

        public Click() {}

        Click(String user, Kind kind, long time, int items, float price) {
            this.user = user;
            this.kind = kind;
            this.time = time;
            this.items = (short) items;
            this.price = Tuple2.of("EUR", price);
        }

        @Override
        public String toString() {
            return user + "/" + kind + "/" + time + "/" + items + "/" + price;
        }
    }

    static final List<DataStream<String>> RESULTS = new ArrayList<>();

    static <T> void show(String label, DataStream<T> stream) {
        RESULTS.add(stream.map(value -> label + " " + value).returns(Types.STRING));
    }

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        List<Click> input = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            input.add(new Click("u" + i % 3, Kind.values()[i % 4 / 3], i * 700L, 9000 * (i % 4), 0.1f * (i * 7 % 5)));
        }
        DataStream<Click> clicks = env.fromData(input)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Click>forMonotonousTimestamps().withTimestampAssigner((click, previous) -> click.time));
        KeyedStream<Click, String> byUser = clicks.keyBy(click -> click.user);

        show("metrics", byUser.map(new Measured()));
        show("short", byUser.countWindow(4).sum("items"));
        show("nested", byUser.countWindow(3, 2).sum("price.f1"));
        show("enum", byUser.countWindow(4).max("kind"));
        show("all", clicks.countWindowAll(5).minBy("price.f1", false));
        show("digit", clicks.map(click -> Tuple2.of(click.user, click.time)).returns(Types.TUPLE(Types.STRING, Types.LONG)).keyBy(pair -> pair.f0).countWindow(4).sum("1"));
        show("batches", byUser.window(GlobalWindows.create()).trigger(new CountOrTimeout()).apply(new Sizes()));
        show("in place", byUser.process(new ChangesInPlace()));

        DataStream<Tuple3<String, Long, Long>> counts = clicks.keyBy(new KeySelector<Click, Tuple2<String, Boolean>>() {
                    @Override
                    public Tuple2<String, Boolean> getKey(Click click) {
                        return Tuple2.of(click.user, click.kind == Kind.BUY);
                    }
                })
                .window(SlidingEventTimeWindows.of(Duration.ofSeconds(6), Duration.ofSeconds(3)))
                .apply((Tuple2<String, Boolean> key, TimeWindow window, Iterable<Click> all, Collector<Tuple3<String, Long, Long>> out) ->
                        out.collect(Tuple3.of(key.toString(), window.getEnd(), all.spliterator().estimateSize())))
                .returns(Types.TUPLE(Types.STRING, Types.LONG, Types.LONG));
        show("top", counts.keyBy(count -> count.f1).process(new TopTwo()));
        show("cascade", counts.windowAll(TumblingEventTimeWindows.of(Duration.ofSeconds(6))).sum(2).map(count -> count.f2));
        show("self join", byUser.intervalJoin(byUser).between(Duration.ZERO, Duration.ofSeconds(3)).lowerBoundExclusive()
                .process(new ProcessJoinFunction<Click, Click, String>() {
                    @Override
                    public void processElement(Click left, Click right, Context ctx, Collector<String> out) {
                        out.collect(left.user + " " + left.time + " " + right.time + " " + ctx.getTimestamp());
                    }
                }));
        show("session join", clicks.filter(click -> click.kind == Kind.VIEW).join(clicks.filter(click -> click.kind == Kind.BUY))
                .where(click -> click.user).equalTo(click -> click.user)
                .window(EventTimeSessionWindows.withGap(Duration.ofMillis(2100)))
                .apply((view, buy) -> view.time + ">" + buy.time));

        List<String> lines = RESULTS.stream().reduce((a, b) -> a.union(b)).orElseThrow().executeAndCollect(10_000);
        lines.stream().sorted().forEach(System.out::println);
    }

    static class Measured extends RichMapFunction<Click, String> {
        private transient Counter seen;
        private transient Meter meter;
        private transient Histogram times;
        private transient Gauge<Long> gauge;
        private transient MetricGroup group;
        private long last;

        @Override
        public void open(OpenContext context) {
            group = getRuntimeContext().getMetricGroup().addGroup("shop").addGroup("region", "north");
            seen = group.counter("seen");
            meter = group.meter("rate", new MeterView(group.counter("events", new SimpleCounter()), 60));
            times = group.histogram("times", new DescriptiveStatisticsHistogram(5));
            gauge = group.gauge("last", (Gauge<Long>) () -> last);
            getRuntimeContext().getMetricGroup().gauge("plain", () -> last);
        }

        @Override
        public String map(Click click) {
            last = click.time;
            seen.inc(3);
            seen.dec();
            meter.markEvent();
            times.update(click.time * click.time % 97);
            HistogramStatistics recent = times.getStatistics();
            return String.format(
                    java.util.Locale.ROOT, "%05d %d %d %d %d %d %d %.3f %.3f %.3f %.3f %.3f %s %s", gauge.getValue(), seen.getCount(), meter.getCount(), times.getCount(),
                    recent.size(), recent.getMin(), recent.getMax(), recent.getMean(), recent.getStdDev(),
                    recent.getQuantile(0.3), recent.getQuantile(0.5), recent.getQuantile(0.99),
                    group.getAllVariables().get("<region>"), group.getMetricIdentifier("seen").endsWith(".0.shop.region.north.seen"));
        }
    }

    static class CountOrTimeout extends Trigger<Click, GlobalWindow> {
        private final ReducingStateDescriptor<Long> count = new ReducingStateDescriptor<>("count", Long::sum, Types.LONG);

        @Override
        public TriggerResult onElement(Click click, long timestamp, GlobalWindow window, TriggerContext ctx) throws Exception {
            ctx.getMetricGroup().addGroup("trigger");
            ReducingState<Long> seen = ctx.getPartitionedState(count);
            seen.add(1L);
            ctx.registerEventTimeTimer(Long.MAX_VALUE);
            if (seen.get() < 3) {
                return TriggerResult.CONTINUE;
            }
            seen.clear();
            return TriggerResult.FIRE_AND_PURGE;
        }

        @Override
        public TriggerResult onEventTime(long time, GlobalWindow window, TriggerContext ctx) {
            return TriggerResult.FIRE_AND_PURGE;
        }

        @Override
        public TriggerResult onProcessingTime(long time, GlobalWindow window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public void clear(GlobalWindow window, TriggerContext ctx) {
            ctx.getPartitionedState(count).clear();
        }
    }

    static class Sizes extends RichWindowFunction<Click, String, String, GlobalWindow> {
        @Override
        public void apply(String key, GlobalWindow window, Iterable<Click> clicks, Collector<String> out) throws Exception {
            ListState<Long> sizes = getRuntimeContext().getListState(new ListStateDescriptor<>("sizes", BasicTypeInfo.LONG_TYPE_INFO));
            sizes.add(clicks.spliterator().estimateSize());
            out.collect(key + " " + window + " " + sizes.get());
        }
    }

    static class ChangesInPlace extends KeyedProcessFunction<String, Click, String> {
        private transient MapState<Kind, List<Long>> timesByKind;
        private transient ListState<Click> recent;
        private transient ValueState<Map<String, Integer>> tally;

        @Override
        public void open(OpenContext context) {
            timesByKind = getRuntimeContext().getMapState(new MapStateDescriptor<>("times", TypeInformation.of(Kind.class), new ListTypeInfo<>(Long.class)));
            recent = getRuntimeContext().getListState(new ListStateDescriptor<>("recent", Click.class));
            ValueStateDescriptor<Map<String, Integer>> descriptor = new ValueStateDescriptor<>("tally", new MapTypeInfo<>(String.class, Integer.class));
            descriptor.enableTimeToLive(StateTtlConfig.newBuilder(Duration.ofHours(1)).cleanupFullSnapshot().build());
            tally = getRuntimeContext().getState(descriptor);
        }

        @Override
        public void processElement(Click click, Context ctx, Collector<String> out) throws Exception {
            if (!timesByKind.contains(click.kind)) {
                timesByKind.put(click.kind, new ArrayList<>());
            }
            timesByKind.get(click.kind).add(click.time);
            for (Iterator<Click> each = recent.get().iterator(); each.hasNext(); ) {
                if (each.next().time < click.time - 3000) {
                    each.remove();
                }
            }
            recent.add(click);
            if (tally.value() == null) {
                tally.update(new TreeMap<>());
            }
            tally.value().merge(click.kind.name(), 1, Integer::sum);
            ctx.timerService().registerEventTimeTimer(100_000);
        }

        @Override
        public void onTimer(long time, OnTimerContext ctx, Collector<String> out) throws Exception {
            out.collect(ctx.getCurrentKey() + " " + timesByKind.get(Kind.VIEW) + recent.get() + tally.value() + ctx.timeDomain());
        }
    }

    static class TopTwo extends KeyedProcessFunction<Long, Tuple3<String, Long, Long>, String> {
        private transient ListState<Tuple3<String, Long, Long>> counts;

        @Override
        public void open(OpenContext context) {
            counts = getRuntimeContext().getListState(new ListStateDescriptor<>("counts", TypeInformation.of(new TypeHint<Tuple3<String, Long, Long>>() {})));
        }

        @Override
        public void processElement(Tuple3<String, Long, Long> count, Context ctx, Collector<String> out) throws Exception {
            counts.add(count);
            ctx.timerService().registerEventTimeTimer(count.f1 + 1);
        }

        @Override
        public void onTimer(long time, OnTimerContext ctx, Collector<String> out) throws Exception {
            List<Tuple3<String, Long, Long>> all = new ArrayList<>();
            counts.get().forEach(all::add);
            counts.clear();
            all.sort(Comparator.<Tuple3<String, Long, Long>, Long>comparing(count -> -count.f2).thenComparing(count -> count.f0));
            out.collect(time + " " + all.subList(0, Math.min(2, all.size())));
        }
    }
}
