package dev.headrace.cep;

import dev.headrace.cep.pattern.SimpleCondition;
import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.eventtime.SerializableTimestampAssigner;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkOutput;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import java.util.List;
import java.util.stream.Stream;

/** Short streams written as text, such as {@code "a@1 b@2 x:a@3"}, where {@code x} is a key. */
public final class Script {
    private Script() {}

    public record Event(String key, String kind, long time) {
        @Override
        public String toString() {
            return kind + "@" + time;
        }
    }

    public static StreamExecutionEnvironment environment() {
        return StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(1);
    }

    public static List<Event> parse(String script) {
        return Stream.of(script.split(" ", -1))
                .map(word -> (word.contains(":") ? word : "k:" + word).split("[:@]", -1))
                .map(parts -> new Event(parts[0], parts[1], Long.parseLong(parts[2])))
                .toList();
    }

    public static DataStream<Event> stream(String script) {
        return stream(environment(), script, 1);
    }

    /** The watermark follows each event, {@code lag} behind. */
    public static DataStream<Event> stream(StreamExecutionEnvironment env, String script, long lag) {
        return env.fromData(parse(script))
                .assignTimestampsAndWatermarks(afterEach(lag, (event, none) -> event.time()))
                .keyBy(Event::key);
    }

    public static <T> WatermarkStrategy<T> afterEach(long lag, SerializableTimestampAssigner<T> time) {
        return WatermarkStrategy.<T>forGenerator(context -> new WatermarkGenerator<T>() {
                    @Override
                    public void onEvent(T event, long timestamp, WatermarkOutput out) {
                        out.emitWatermark(new Watermark(timestamp - lag));
                    }

                    @Override
                    public void onPeriodicEmit(WatermarkOutput out) {}
                })
                .withTimestampAssigner(time);
    }

    public static SimpleCondition<Event> is(String kind) {
        return SimpleCondition.of(event -> event.kind().equals(kind));
    }

    public static Pattern<Event, Event> begin(String kind) {
        return Pattern.<Event>begin(kind).where(is(kind));
    }

    public static <T> List<T> all(DataStream<T> stream) throws Exception {
        return stream.executeAndCollect(Integer.MAX_VALUE);
    }
}
