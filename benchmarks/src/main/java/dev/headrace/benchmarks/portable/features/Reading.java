package dev.headrace.benchmarks.portable.features;

import dev.headrace.benchmarks.portable.Input;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A sensor's reading. Twenty come in each millisecond of event time. */
public record Reading(long sensor, int kind, long value, long time) {
    static DataStream<Reading> stream(StreamExecutionEnvironment env, Input input) {
        return input.numbers(env)
                .map(number -> {
                    long random = input.random(number);
                    return new Reading(
                            random % input.keys(), (int) (random >>> 40) & 15, (random >>> 24) % 1000, number / 20);
                })
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Reading>forMonotonousTimestamps()
                        .withTimestampAssigner((reading, previous) -> reading.time()));
    }

    static KeyedStream<Reading, Long> bySensor(StreamExecutionEnvironment env, Input input) {
        return stream(env, input).keyBy(Reading::sensor);
    }

    Reading plus(long amount) {
        return new Reading(sensor, kind, value + amount, time);
    }
}
