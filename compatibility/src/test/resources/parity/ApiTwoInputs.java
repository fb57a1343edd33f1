// Connected and broadcast streams, keyed and not; operator state with no checkpoints; state with a long time to live.
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.functions.FlatMapFunction;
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
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.co.BroadcastProcessFunction;
import org.apache.flink.streaming.api.functions.co.CoProcessFunction;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.streaming.api.functions.co.RichCoMapFunction;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

public class ApiTwoInputs {
    static final OutputTag<Long> ODD = new OutputTag<Long>("odd") {};
    static final MapStateDescriptor<String, Integer> RULES = new MapStateDescriptor<>("rules", String.class, Integer.class);

    public static class Buffering implements FlatMapFunction<Long, String>, CheckpointedFunction {
        private transient ListState<Long> buffer;
        private boolean restored = true;
        @Override public void initializeState(FunctionInitializationContext ctx) throws Exception {
            buffer = ctx.getOperatorStateStore().getUnionListState(new ListStateDescriptor<>("buffer", Long.class));
            restored = ctx.isRestored();
        }
        @Override public void snapshotState(FunctionSnapshotContext ctx) {}
        @Override public void flatMap(Long n, Collector<String> out) throws Exception {
            buffer.add(n);
            if (n % 3 == 0) {
                List<Long> all = new ArrayList<>();
                buffer.get().forEach(all::add);
                out.collect(all + " " + restored);
                buffer.clear();
            }
        }
    }

    public static class Remembering extends RichMapFunction<Long, String> {
        private transient ValueState<Long> last;
        private transient MapState<Long, Boolean> seen;
        @Override public void open(OpenContext ctx) {
            StateTtlConfig ttl = StateTtlConfig.newBuilder(Duration.ofHours(1)).setUpdateType(StateTtlConfig.UpdateType.OnReadAndWrite)
                    .setStateVisibility(StateTtlConfig.StateVisibility.NeverReturnExpired).cleanupFullSnapshot().cleanupIncrementally(5, true).build();
            ValueStateDescriptor<Long> value = new ValueStateDescriptor<>("last", Types.LONG);
            value.enableTimeToLive(ttl);
            MapStateDescriptor<Long, Boolean> map = new MapStateDescriptor<>("seen", Types.LONG, Types.BOOLEAN);
            map.enableTimeToLive(ttl);
            last = getRuntimeContext().getState(value);
            seen = getRuntimeContext().getMapState(map);
        }
        @Override public String map(Long n) throws Exception {
            String before = n + ":" + last.value() + ":" + seen.isEmpty();
            last.update(n);
            seen.put(n, true);
            for (Iterator<Map.Entry<Long, Boolean>> entries = seen.iterator(); entries.hasNext(); ) if (entries.next().getKey() % 3 != 0) entries.remove();
            return before;
        }
    }

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(2);
        DataStream<Long> numbers = env.fromSequence(1, 6).setParallelism(1);
        DataStream<String> words = env.fromData("a", "bb", "cc");
        show("rich co-map", numbers.connect(words).map(new RichCoMapFunction<Long, String, String>() {
            @Override public String map1(Long n) { return "n" + n; }
            @Override public String map2(String word) { return word + getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks(); }
        }));
        SingleOutputStreamOperator<String> plain = numbers.connect(words.broadcast()).process(new CoProcessFunction<Long, String, String>() {
            @Override public void processElement1(Long n, Context ctx, Collector<String> out) { if (n % 2 == 1) ctx.output(ODD, n); }
            @Override public void processElement2(String word, Context ctx, Collector<String> out) { out.collect(word + ctx.timestamp()); }
        });
        show("co-process", plain);
        show("co-process side", plain.getSideOutput(ODD).union(plain.getSideOutput(ODD).map(n -> -n)));
        show("keyed after connect", numbers.connect(words).keyBy(n -> (int) (n % 3), String::length).process(new KeyedCoProcessFunction<Integer, Long, String, String>() {
            private transient ReducingState<Long> sum;
            @Override public void open(OpenContext ctx) { sum = getRuntimeContext().getReducingState(new ReducingStateDescriptor<>("sum", Long::sum, Long.class)); }
            @Override public void processElement1(Long n, Context ctx, Collector<String> out) throws Exception {
                sum.add(n);
                ctx.timerService().registerEventTimeTimer(5);
                ctx.timerService().registerEventTimeTimer(n + 10);
                if (n != 4) ctx.timerService().deleteEventTimeTimer(n + 10);
            }
            @Override public void processElement2(String word, Context ctx, Collector<String> out) throws Exception { sum.add(100L); }
            @Override public void onTimer(long time, OnTimerContext ctx, Collector<String> out) throws Exception {
                out.collect(ctx.getCurrentKey() + "=" + sum.get() + "@" + time + ctx.timeDomain());
            }
        }));
        show("unkeyed function on a keyed stream", numbers.keyBy(n -> n % 2).connect(words.keyBy(word -> (long) word.length())).process(new CoProcessFunction<Long, String, Long>() {
            @Override public void processElement1(Long n, Context ctx, Collector<Long> out) { ctx.timerService().registerEventTimeTimer(n / 4); }
            @Override public void processElement2(String word, Context ctx, Collector<Long> out) {}
            @Override public void onTimer(long time, OnTimerContext ctx, Collector<Long> out) { out.collect(time); }
        }));
        show("broadcast", numbers.connect(words.broadcast(RULES)).process(new BroadcastProcessFunction<Long, String, String>() {
            @Override public void processElement(Long n, ReadOnlyContext ctx, Collector<String> out) throws Exception { out.collect(n + "" + ctx.getBroadcastState(RULES).contains("never")); }
            @Override public void processBroadcastElement(String word, Context ctx, Collector<String> out) throws Exception {
                ctx.getBroadcastState(RULES).put(word, word.length());
                Map<String, Integer> rules = new TreeMap<>();
                ctx.getBroadcastState(RULES).immutableEntries().forEach(rule -> rules.put(rule.getKey(), rule.getValue()));
                out.collect(rules.toString());
            }
        }));
        show("operator state", numbers.flatMap(new Buffering()).setParallelism(1));
        show("time to live", numbers.keyBy(n -> n % 2).map(new Remembering()));
        run(env);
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
