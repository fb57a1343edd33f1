package dev.headrace.benchmarks.portable;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.util.ratelimit.RateLimiterStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.datagen.source.DataGeneratorSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** Sends the events of the {@link Schedule} across a keyed exchange, and prints its summary. */
public final class LatencyJob {
    private static final CompletableFuture<Void> DUE = CompletableFuture.completedFuture(null);

    private LatencyJob() {}

    @SuppressWarnings({"rawtypes", "unchecked"})
    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = Environments.create(new Configuration());
        env.setParallelism(2);
        RateLimiterStrategy paced = parallelism -> records -> whenDue();
        DataGeneratorSource<Long> source =
                new DataGeneratorSource<>(LatencyJob::send, Schedule.CURRENT.count(), paced, Types.LONG);
        env.fromSource(source, WatermarkStrategy.noWatermarks(), "Events")
                .setParallelism(1)
                .keyBy(number -> number % 1000)
                .filter(number -> {
                    Schedule.CURRENT.arrived(number);
                    return false;
                })
                .sinkTo(new DiscardingSink<>());
        env.execute();
        System.out.println(Schedule.CURRENT.summary());
    }

    private static Long send(Long index) {
        return Schedule.CURRENT.send();
    }

    private static CompletableFuture<Void> whenDue() {
        long wait = Schedule.CURRENT.untilNext();
        return wait <= 0 ? DUE : new CompletableFuture<Void>().completeOnTimeout(null, wait, TimeUnit.NANOSECONDS);
    }
}
