package dev.headrace.benchmarks.jobs;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.accumulators.LongCounter;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichFilterFunction;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Source records per microsecond, each job's start and end included. */
@State(Scope.Benchmark)
@Fork(
        value = 1,
        jvmArgs = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@OperationsPerInvocation(JobBenchmark.RECORDS)
public class JobBenchmark {
    static final int RECORDS = 4_000_000;

    record Reading(long sensor, long time, double value) {}

    @Param({"1", "2"})
    public int parallelism;

    @Param({"1000", "100000"})
    public int keys;

    @Benchmark
    public JobExecutionResult chain() throws Exception {
        return run(readings()
                .filter(reading -> reading.value() > 10)
                .map(reading -> new Reading(reading.sensor(), reading.time(), reading.value() * 1.8 + 32)));
    }

    @Benchmark
    public JobExecutionResult rollingSum() throws Exception {
        return run(readings().keyBy(Reading::sensor).sum("value"));
    }

    @Benchmark
    public JobExecutionResult tumblingWindow() throws Exception {
        return run(readings()
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Reading>forMonotonousTimestamps()
                        .withTimestampAssigner((reading, previous) -> reading.time()))
                .keyBy(Reading::sensor)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .reduce((highest, next) -> next.value() > highest.value() ? next : highest));
    }

    private DataStream<Reading> readings() {
        long sensors = keys;
        long perSubtask = RECORDS / parallelism;
        return StreamExecutionEnvironment.getExecutionEnvironment()
                .setParallelism(parallelism)
                .fromSequence(0, RECORDS - 1)
                .map(index -> {
                    long random = (index * 0x9E3779B97F4A7C15L) >>> 20;
                    return new Reading(random % sensors, index % perSubtask / 50, (double) (random >>> 36));
                });
    }

    private static JobExecutionResult run(DataStream<Reading> results) throws Exception {
        results.filter(new Tally()).sinkTo(new DiscardingSink<>());
        return results.getExecutionEnvironment().execute();
    }

    /** Uses each result, so that the JIT cannot drop the work that made it. */
    private static final class Tally extends RichFilterFunction<Reading> {
        private static final long serialVersionUID = 1L;

        private final LongCounter total = new LongCounter();

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().addAccumulator("total", total);
        }

        @Override
        public boolean filter(Reading reading) {
            total.add(reading.sensor() + reading.time() + (long) reading.value());
            return false;
        }
    }
}
