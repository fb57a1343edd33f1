package dev.headrace.rocksdb.state;

import dev.headrace.datastream.KeyedStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.state.ListState;
import dev.headrace.datastream.state.ListStateDescriptor;
import dev.headrace.datastream.state.MapState;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.datastream.windowing.TimeWindow;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.types.Types;
import java.time.Duration;
import java.util.Map;

/**
 * Puts all its records under one key into a list, a map and a window, with a timer for each. With a second argument it
 * says when it has begun, and waits to be killed.
 */
public final class OutgrowingJob {
    static final int RECORDS = 60_000;
    static final int RECORD_LENGTH = 800;

    private OutgrowingJob() {}

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(
                Configuration.fromMap(Map.of("state.backend.type", "rocksdb", "io.tmp.dirs", args[0])));
        env.setParallelism(1);
        KeyedStream<String, Integer> records = env.fromSequence(0, RECORDS - 1)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Long>noWatermarks().withTimestampAssigner((index, unused) -> index))
                .map(index -> (index + " ".repeat(RECORD_LENGTH)).substring(0, RECORD_LENGTH))
                .keyBy(record -> 1);
        records.process(new Hoarding(args.length > 1)).print();
        records.window(TumblingEventTimeWindows.of(Duration.ofDays(1)))
                .apply(
                        (Integer key, TimeWindow window, Iterable<String> all, Collector<String> out) ->
                                out.collect("window " + sum(all)),
                        Types.STRING)
                .print();
        env.execute();
    }

    private static long sum(Iterable<String> records) {
        long sum = 0;
        for (String record : records) {
            sum += Long.parseLong(record.strip());
        }
        return sum;
    }

    private static final class Hoarding extends KeyedProcessFunction<Integer, String, String> {
        private static final long serialVersionUID = 1L;
        private static final ListStateDescriptor<String> LIST = new ListStateDescriptor<>("list", Types.STRING);
        private static final MapStateDescriptor<Long, String> MAP =
                new MapStateDescriptor<>("map", Types.LONG, Types.STRING);

        private final boolean waits;
        private long timers;

        Hoarding(boolean waits) {
            this.waits = waits;
        }

        @Override
        public void processElement(String record, Context context, Collector<String> out) throws Exception {
            if (waits) {
                System.out.println("begun");
                Thread.sleep(Long.MAX_VALUE);
            }
            getRuntimeContext().getListState(LIST).add(record);
            getRuntimeContext().getMapState(MAP).put(context.timestamp(), record);
            context.timerService().registerEventTimeTimer(context.timestamp());
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<String> out) throws Exception {
            if (time != timers++) {
                throw new IllegalStateException("The timer for " + time + " came out of order.");
            }
            if (timers == RECORDS) {
                ListState<String> list = getRuntimeContext().getListState(LIST);
                MapState<Long, String> map = getRuntimeContext().getMapState(MAP);
                out.collect("list " + sum(list.get()));
                out.collect("map " + sum(map.values()));
            }
        }
    }
}
