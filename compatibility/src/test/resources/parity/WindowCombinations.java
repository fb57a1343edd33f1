import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.state.ReducingState;
import org.apache.flink.api.common.state.ReducingStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple4;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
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
import org.apache.flink.streaming.api.windowing.triggers.TriggerResult;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

// Assigners, triggers, evictors, lateness and functions in seeded combinations, on out-of-order input with late records.
public class WindowCombinations {
    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        Random random = new Random(7);
        List<Tuple4<String, Long, Integer, Double>> input = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            long time = i * 2L - 100 + (i > 200 ? 500 : 0) - (random.nextInt(5) == 0 ? random.nextInt(60) : random.nextInt(8));
            input.add(Tuple4.of("k" + random.nextInt(3), time, random.nextInt(5), random.nextDouble() * 1e6));
        }
        KeyedStream<Tuple4<String, Long, Integer, Double>, String> keyed = env.fromData(input)
                .assignTimestampsAndWatermarks(WatermarkStrategy.forGenerator(context -> new EveryThird())
                        .withTimestampAssigner((event, previous) -> event.f1))
                .keyBy(event -> event.f0);

        DataStream<Tuple2<String, String>> all = null;
        for (int i = 0; i < 150; i++) {
            int assigner = i % 5;
            boolean merging = assigner >= 3;
            int trigger = i < 60 ? 0 : random.nextInt(6);
            // What an evictor keeps of merged sessions depends on the order of their parts, which is unspecified.
            int evictor = i < 60 || random.nextBoolean() ? 0 : merging ? 2 : 1 + random.nextInt(3);
            int lateness = i < 30 ? 0 : i < 60 ? 15 : 15 * random.nextInt(2);
            int function = i < 60 ? i / 5 % 6 : random.nextInt(6);
            String label = String.format("%03d a%d t%d e%d l%d f%d", i, assigner, trigger, evictor, lateness, function);
            OutputTag<Tuple4<String, Long, Integer, Double>> late = new OutputTag<>("late", keyed.getType());
            WindowedStream<Tuple4<String, Long, Integer, Double>, String, TimeWindow> windows = keyed.window(assigner(assigner))
                    .allowedLateness(Duration.ofMillis(lateness))
                    .sideOutputLateData(late);
            switch (trigger) {
                case 1 -> windows.trigger(CountTrigger.of(2));
                case 2 -> windows.trigger(ContinuousEventTimeTrigger.of(Duration.ofMillis(7)));
                case 3 -> windows.trigger(PurgingTrigger.of(ContinuousEventTimeTrigger.of(Duration.ofMillis(9))));
                case 4 -> windows.trigger(new EarlyAndOnTime());
                case 5 -> windows.trigger(PurgingTrigger.of(EventTimeTrigger.create()));
                default -> {}
            }
            switch (evictor) {
                case 1 -> windows.evictor(CountEvictor.of(3));
                case 2 -> windows.evictor(TimeEvictor.of(Duration.ofMillis(10), true));
                case 3 -> windows.evictor(DeltaEvictor.of(2, (a, b) -> Math.abs(a.f2 - b.f2)));
                default -> {}
            }
            SingleOutputStreamOperator<?> results = switch (merging && function < 3 ? function + 3 : function) {
                case 0 -> windows.sum(2);
                case 1 -> windows.sum("f3");
                case 2 -> windows.maxBy(2, i % 2 == 0);
                case 3 -> windows.reduce((a, b) -> Tuple4.of(a.f0, Math.max(a.f1, b.f1), a.f2 + b.f2, merging ? 0 : a.f3 / 2 + b.f3));
                case 4 -> windows.aggregate(new Total(), new Numbered<Long>(merging));
                default -> windows.process(new Numbered<Tuple4<String, Long, Integer, Double>>(merging));
            };
            DataStream<Tuple2<String, String>> lines = stamped(results, label).union(stamped(results.getSideOutput(late), label));
            all = all == null ? lines : all.union(lines);
        }

        Map<String, List<String>> linesByLabel = new TreeMap<>();
        all.executeAndCollect().forEachRemaining(line -> linesByLabel.computeIfAbsent(line.f0, label -> new ArrayList<>()).add(line.f1));
        linesByLabel.forEach((label, lines) -> {
            Collections.sort(lines);
            System.out.println(label + " " + lines.size() + " " + (args.length > 0 ? String.join("\n" + label + " ", lines) : lines.hashCode()));
        });
    }

    static WindowAssigner<? super Tuple4<String, Long, Integer, Double>, TimeWindow> assigner(int kind) {
        return switch (kind) {
            case 0 -> TumblingEventTimeWindows.of(Duration.ofMillis(20), Duration.ofMillis(-3));
            case 1 -> SlidingEventTimeWindows.of(Duration.ofMillis(33), Duration.ofMillis(7), Duration.ofMillis(2));
            case 2 -> SlidingEventTimeWindows.of(Duration.ofMillis(11), Duration.ofMillis(17));
            case 3 -> EventTimeSessionWindows.withGap(Duration.ofMillis(8));
            default -> EventTimeSessionWindows.<Tuple4<String, Long, Integer, Double>>withDynamicGap(event -> 1 + 4L * event.f2);
        };
    }

    static <T> DataStream<Tuple2<String, String>> stamped(DataStream<T> stream, String label) {
        return stream.process(
                new ProcessFunction<T, Tuple2<String, String>>() {
                    @Override
                    public void processElement(T value, Context ctx, Collector<Tuple2<String, String>> out) {
                        out.collect(Tuple2.of(label, value + " @" + ctx.timestamp() + " w" + ctx.timerService().currentWatermark()));
                    }
                },
                Types.TUPLE(Types.STRING, Types.STRING));
    }

    static class EveryThird implements WatermarkGenerator<Tuple4<String, Long, Integer, Double>> {
        private int seen;

        @Override
        public void onEvent(Tuple4<String, Long, Integer, Double> event, long timestamp, WatermarkOutput output) {
            if (++seen % 3 == 0) {
                output.emitWatermark(new Watermark(timestamp - 4));
            }
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {}
    }

    static class Total implements AggregateFunction<Tuple4<String, Long, Integer, Double>, long[], Long> {
        @Override
        public long[] createAccumulator() {
            return new long[1];
        }

        @Override
        public long[] add(Tuple4<String, Long, Integer, Double> event, long[] total) {
            total[0] += 1000 + event.f2;
            return total;
        }

        @Override
        public Long getResult(long[] total) {
            return total[0];
        }

        @Override
        public long[] merge(long[] a, long[] b) {
            a[0] += b[0];
            return a;
        }
    }

    static class Numbered<T> extends ProcessWindowFunction<T, String, String, TimeWindow> {
        private final boolean merging;

        Numbered(boolean merging) {
            this.merging = merging;
        }

        @Override
        public void process(String key, Context context, Iterable<T> elements, Collector<String> out) throws Exception {
            List<String> seen = new ArrayList<>();
            elements.forEach(element -> seen.add(element.toString()));
            int firing = 0;
            if (merging) {
                Collections.sort(seen);
            } else {
                ValueState<Integer> firings = context.windowState().getState(new ValueStateDescriptor<>("firings", Types.INT));
                firing = firings.value() == null ? 1 : firings.value() + 1;
                firings.update(firing);
            }
            out.collect(key + context.window() + firing + seen + context.currentWatermark());
        }
    }

    static class EarlyAndOnTime extends Trigger<Object, TimeWindow> {
        private final ReducingStateDescriptor<Long> count = new ReducingStateDescriptor<>("seen", Long::sum, Types.LONG);

        @Override
        public TriggerResult onElement(Object element, long timestamp, TimeWindow window, TriggerContext ctx) throws Exception {
            ctx.registerEventTimeTimer(window.maxTimestamp());
            ReducingState<Long> seen = ctx.getPartitionedState(count);
            seen.add(1L);
            return seen.get() % 3 == 0 ? TriggerResult.FIRE : seen.get() == 5 ? TriggerResult.PURGE : TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext ctx) {
            return time == window.maxTimestamp() ? TriggerResult.FIRE_AND_PURGE : TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext ctx) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public boolean canMerge() {
            return true;
        }

        @Override
        public void onMerge(TimeWindow window, OnMergeContext ctx) {
            ctx.mergePartitionedState(count);
            ctx.registerEventTimeTimer(window.maxTimestamp());
        }

        @Override
        public void clear(TimeWindow window, TriggerContext ctx) {
            ctx.deleteEventTimeTimer(window.maxTimestamp());
            ctx.getPartitionedState(count).clear();
        }
    }
}
