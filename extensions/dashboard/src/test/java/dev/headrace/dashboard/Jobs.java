package dev.headrace.dashboard;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.connector.DataGeneratorSource;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.connector.RateLimiterStrategy;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobClient;
import dev.headrace.types.TypeInformation;

/** Jobs to look at. */
final class Jobs {
    private Jobs() {}

    static StreamExecutionEnvironment environment() {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(2);
        return env;
    }

    static DataStream<Long> endless(StreamExecutionEnvironment env, RateLimiterStrategy rate) {
        return env.fromSource(
                new DataGeneratorSource<>(index -> index, Long.MAX_VALUE, rate, TypeInformation.of(Long.class)),
                WatermarkStrategy.<Long>forMonotonousTimestamps()
                        .withTimestampAssigner((number, previous) -> System.currentTimeMillis()),
                "Numbers");
    }

    static JobClient trickling() throws Exception {
        StreamExecutionEnvironment env = environment();
        endless(env, RateLimiterStrategy.perSecond(100)).keyBy(n -> n % 7).sinkTo(new DiscardingSink<>());
        return env.executeAsync("Trickle");
    }

    /** Fifty operators, in three long branches that meet again. */
    static JobClient large() throws Exception {
        StreamExecutionEnvironment env = environment();
        DataStream<Long> source = endless(env, RateLimiterStrategy.perSecond(100));
        branch(source).union(branch(source), branch(source)).sinkTo(new DiscardingSink<>());
        return env.executeAsync("Large");
    }

    private static DataStream<Long> branch(DataStream<Long> source) {
        DataStream<Long> stream = source;
        for (int step = 0; step < 16; step++) {
            stream = (step % 2 == 0 ? stream.rebalance() : stream)
                    .map(n -> n + 1)
                    .name("Step " + step);
        }
        return stream;
    }

    /** Has ended by the time it is returned. */
    static JobClient failed(String message) throws Exception {
        StreamExecutionEnvironment env = environment();
        env.fromSequence(1, 10)
                .filter(n -> {
                    throw new IllegalStateException(message);
                })
                .sinkTo(new DiscardingSink<>());
        return ended(env.executeAsync("Failing"));
    }

    static JobClient ended(JobClient job) {
        job.getJobExecutionResult().exceptionally(failure -> null).join();
        return job;
    }
}
