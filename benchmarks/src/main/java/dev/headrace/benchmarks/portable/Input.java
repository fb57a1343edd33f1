package dev.headrace.benchmarks.portable;

import java.io.Serializable;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** What a workload's input is generated from. {@code records} is a multiple of the parallelism. */
public record Input(long records, int parallelism, int keys, long seed) implements Serializable {
    /** How many records each subtask makes. */
    public long span() {
        return records / parallelism;
    }

    /** The numbers below {@code records}, in one contiguous range for each subtask. */
    public SingleOutputStreamOperator<Long> indexes(StreamExecutionEnvironment env) {
        return env.fromSequence(0, records - 1);
    }

    /** The numbers below {@code records}, which the subtasks take in turns, so that they move through time together. */
    public SingleOutputStreamOperator<Long> numbers(StreamExecutionEnvironment env) {
        long span = span();
        int stride = parallelism;
        return indexes(env).map(index -> {
            long subtask = index / span;
            return (index - subtask * span) * stride + subtask;
        });
    }

    /** A well-mixed number that is not negative, the same for the same argument. */
    public long random(long number) {
        return hash(number, seed) >>> 1;
    }

    public static long hash(long first, long second) {
        long mixed = (first * 0x9E3779B97F4A7C15L + second) * 0xD6E8FEB86659FD93L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
        return mixed ^ (mixed >>> 32);
    }
}
