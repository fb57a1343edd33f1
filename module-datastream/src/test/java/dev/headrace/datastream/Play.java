package dev.headrace.datastream;

import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.process.ProcessFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.StreamSupport;

/** An event of a scripted stream, and the watermark that follows it; {@code Long.MIN_VALUE} for none. */
record Play(long key, long time, int serial, int value, long watermark) {
    /** Events on both sides of the epoch, out of order, with watermarks that sometimes overtake them or go back. */
    static List<Play> script(Random random, int count) {
        int keys = 1 + random.nextInt(6);
        int disorder = 1 + random.nextInt(60);
        int pace = 1 + random.nextInt(8);
        List<Play> plays = new ArrayList<>();
        long now = -150;
        for (int serial = 0; serial < count; serial++) {
            now += random.nextInt(30) == 0 ? 100 : random.nextInt(pace + 1);
            long watermark = random.nextInt(4) == 0 ? now - random.nextInt(40) : Long.MIN_VALUE;
            plays.add(new Play(
                    random.nextInt(keys), now - random.nextInt(disorder), serial, random.nextInt(5), watermark));
        }
        return plays;
    }

    /** One subtask plays the script, so every later one sees each watermark at the same place. */
    static DataStream<Play> stream(StreamExecutionEnvironment env, List<Play> script) {
        return env.fromData(script)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Play>forGenerator(
                                context -> new WatermarkGenerator<>() {
                                    @Override
                                    public void onEvent(Play play, long timestamp, WatermarkOutput output) {
                                        output.emitWatermark(new Watermark(play.watermark()));
                                    }

                                    @Override
                                    public void onPeriodicEmit(WatermarkOutput output) {}
                                })
                        .withTimestampAssigner((play, previous) -> play.time()));
    }

    static StreamExecutionEnvironment environment(int parallelism) {
        return StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(parallelism);
    }

    /** Each record as text, between the label and its timestamp. */
    static <T> DataStream<String> labelled(String label, DataStream<T> stream) {
        return stream.process(new ProcessFunction<T, String>() {
            @Override
            public void processElement(T value, Context context, Collector<String> out) {
                out.collect(line(label, value, context.timestamp()));
            }
        });
    }

    static String line(String label, Object value, Long timestamp) {
        return label + " " + value + " @" + timestamp;
    }

    static List<String> sortedResults(List<DataStream<String>> streams) throws Exception {
        return sorted(
                streams.stream().reduce((a, b) -> a.union(b)).orElseThrow().executeAndCollect(Integer.MAX_VALUE));
    }

    static List<String> sorted(List<String> lines) {
        return lines.stream().sorted().toList();
    }

    static List<Integer> serials(Iterable<Play> plays) {
        return StreamSupport.stream(plays.spliterator(), false)
                .map(Play::serial)
                .toList();
    }

    Play withValue(int newValue) {
        return new Play(key, time, serial, newValue, watermark);
    }
}
