package dev.headrace.benchmarks.portable;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/**
 * What a job costs when it has next to nothing to do. Prints the milliseconds that a tiny job takes from its first call to
 * its end, as the JVM's second job and as the median of the next twenty, and the percent of a core that an idle job uses.
 */
public final class RestingJobs {
    // Past the one warning that event time stands still, which loads the JDK's logging.
    private static final Duration SETTLING = Duration.ofSeconds(15);
    private static final Duration WATCHING = Duration.ofSeconds(30);

    private RestingJobs() {}

    public static void main(String[] args) throws Exception {
        double[] millis = new double[22];
        for (int job = 0; job < millis.length; job++) {
            long start = System.nanoTime();
            StreamExecutionEnvironment env = environment();
            window(env.fromSequence(1, 6));
            env.execute();
            millis[job] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis, 2, millis.length);
        System.out.println(millis[1] + " " + millis[12] + " " + idlePercent());
    }

    @SuppressWarnings({"rawtypes", "unchecked"})
    private static double idlePercent() throws Exception {
        StreamExecutionEnvironment env = environment();
        RateLimiterStrategy never = parallelism -> records -> new CompletableFuture<>();
        window(env.fromSource(
                new DataGeneratorSource<Long>(index -> index, 100, never, Types.LONG),
                WatermarkStrategy.noWatermarks(),
                "Silence"));
        JobClient job = env.executeAsync();
        Thread.sleep(SETTLING.toMillis());
        Duration before = processorTime();
        Thread.sleep(WATCHING.toMillis());
        Duration used = processorTime().minus(before);
        job.cancel().get();
        return 100.0 * used.toMillis() / WATCHING.toMillis();
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    private static StreamExecutionEnvironment environment() {
        return Environments.create(new Configuration()).setParallelism(2);
    }

    private static void window(DataStream<Long> numbers) {
        numbers.assignTimestampsAndWatermarks(WatermarkStrategy.<Long>forMonotonousTimestamps()
                        .withTimestampAssigner((number, none) -> number))
                .keyBy(number -> number % 2)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
                .reduce(Long::sum)
                .sinkTo(new DiscardingSink<>());
    }
}
