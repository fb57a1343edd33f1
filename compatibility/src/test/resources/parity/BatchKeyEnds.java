// What BATCH mode does with time: records by timestamp within a key, timers and windows at its end, broadcasts first.
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.co.KeyedBroadcastProcessFunction;
import org.apache.flink.streaming.api.functions.co.KeyedCoProcessFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.GlobalWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingProcessingTimeWindows;
import org.apache.flink.streaming.api.windowing.triggers.ContinuousEventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.ProcessingTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.PurgingTrigger;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;

public class BatchKeyEnds {
    static final MapStateDescriptor<Long, Long> SEEN = new MapStateDescriptor<>("seen", Types.LONG, Types.LONG);

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(2);
        env.setRuntimeMode(RuntimeExecutionMode.AUTOMATIC);
        DataStream<Long> times = timed(env.fromData(50L, 21L, 30L, 10L, 11L, 44L, 97L));
        KeyedStream<Long, Long> keyed = times.keyBy(time -> time % 2);
        ReduceFunction<Long> digits = (first, second) -> first * 100 + second;
        Duration twenty = Duration.ofMillis(20);

        DataStream<String> all = keyed.process(new Timers()).union(
                times.process(new Show("unkeyed")),
                keyed.reduce(digits).process(new Show("reduce")),
                keyed.reduce(digits).windowAll(GlobalWindows.createWithEndOfStreamTrigger()).reduce(Long::sum).map(sum -> "total " + sum),
                keyed.reduce(digits).windowAll(TumblingEventTimeWindows.of(twenty)).reduce(Long::sum).map(sum -> "last window " + sum),
                keyed.window(SlidingEventTimeWindows.of(Duration.ofMillis(40), twenty)).reduce(digits).process(new Show("sliding")),
                keyed.window(EventTimeSessionWindows.withGap(Duration.ofMillis(15))).reduce(digits).process(new Show("session")),
                keyed.window(TumblingEventTimeWindows.of(Duration.ofMillis(100))).trigger(ContinuousEventTimeTrigger.of(twenty))
                        .reduce(digits).process(new Show("continuous")),
                keyed.window(TumblingEventTimeWindows.of(twenty)).allowedLateness(twenty).reduce(digits).process(new Show("lateness")),
                keyed.window(TumblingProcessingTimeWindows.of(Duration.ofDays(100_000))).reduce(digits).map(value -> "clock " + value),
                keyed.window(TumblingProcessingTimeWindows.of(Duration.ofDays(100_000))).trigger(PurgingTrigger.of(ProcessingTimeTrigger.create()))
                        .reduce(digits).map(value -> "triggered clock " + value),
                keyed.countWindow(3).reduce(digits).map(three -> "count " + three),
                keyed.connect(timed(env.fromData(35L, 12L, 60L)).keyBy(time -> time % 2)).process(new Both()),
                keyed.connect(times.broadcast(SEEN)).process(new AfterBroadcast()));

        List<String> lines = new ArrayList<>();
        try (CloseableIterator<String> results = all.executeAndCollect()) {
            results.forEachRemaining(lines::add);
        }
        lines.stream().sorted().forEach(System.out::println);
    }

    static DataStream<Long> timed(DataStream<Long> times) {
        return times.assignTimestampsAndWatermarks(WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((time, previous) -> time));
    }

    static class Show extends ProcessFunction<Long, String> {
        final String label;

        Show(String label) {
            this.label = label;
        }

        @Override public void processElement(Long value, Context context, Collector<String> out) {
            out.collect(label + " " + value + " at " + context.timestamp() + ", watermark " + context.timerService().currentWatermark());
        }
    }

    /** Numbers its calls within a key, since the order of keys is not defined. */
    static class Timers extends KeyedProcessFunction<Long, Long, String> {
        final int[] calls = new int[2];

        String next(long key) {
            return "timers of " + key + ", call " + (10 + calls[(int) key]++) + ": ";
        }

        @Override public void processElement(Long time, Context context, Collector<String> out) {
            out.collect(next(context.getCurrentKey()) + "record " + time + ", watermark " + context.timerService().currentWatermark());
            context.timerService().registerEventTimeTimer(1000 - time);
            context.timerService().registerProcessingTimeTimer(time % 4 == 0 ? 5 : Long.MAX_VALUE - 5);
        }

        @Override public void onTimer(long time, OnTimerContext context, Collector<String> out) {
            out.collect(next(context.getCurrentKey()) + context.timeDomain() + " " + time + ", watermark " + context.timerService().currentWatermark());
            context.timerService().registerEventTimeTimer(2000);
            context.timerService().registerProcessingTimeTimer(7);
        }
    }

    static class Both extends KeyedCoProcessFunction<Long, Long, Long, String> {
        final int[] calls = new int[2];

        @Override public void processElement1(Long time, Context context, Collector<String> out) {
            out.collect("both of " + time % 2 + ", call " + calls[(int) (time % 2)]++ + ": first " + time);
        }

        @Override public void processElement2(Long time, Context context, Collector<String> out) {
            out.collect("both of " + time % 2 + ", call " + calls[(int) (time % 2)]++ + ": second " + time);
        }
    }

    static class AfterBroadcast extends KeyedBroadcastProcessFunction<Long, Long, Long, String> {
        @Override public void processBroadcastElement(Long time, Context context, Collector<String> out) throws Exception {
            context.getBroadcastState(SEEN).put(time, time);
        }

        @Override public void processElement(Long time, ReadOnlyContext context, Collector<String> out) throws Exception {
            int seen = 0;
            for (Object entry : context.getBroadcastState(SEEN).immutableEntries()) {
                seen++;
            }
            out.collect("broadcast " + time + " after " + seen);
        }
    }
}
