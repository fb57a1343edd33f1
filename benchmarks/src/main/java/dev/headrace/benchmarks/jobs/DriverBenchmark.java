package dev.headrace.benchmarks.jobs;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.windowing.TumblingEventTimeWindows;
import dev.headrace.testkit.JobDriver;
import dev.headrace.testkit.TestInput;
import dev.headrace.testkit.TestOutput;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A suite of 500 small job tests in a fresh JVM, with the loading of the library. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(3)
public class DriverBenchmark {
    private static final int JOBS = 500;
    private static final int SALES = 20;

    record Sale(String shop, long time, long cents) {}

    /** Whether each job is also stored half way, and restored at another parallelism. */
    @Param({"false", "true"})
    public boolean restart;

    @Benchmark
    public void fiveHundredJobs() {
        for (int job = 1; job <= JOBS; job++) {
            long total = totalOfJob(job);
            if (total != (long) job * SALES) {
                throw new IllegalStateException("Job " + job + " gave " + total + ".");
            }
        }
    }

    private long totalOfJob(long cents) {
        try (JobDriver job = new JobDriver()) {
            TestInput<Sale> sales = job.input(Sale.class);
            TestOutput<Sale> totals = job.output();
            job.start(env -> totals.record(perSecond(sales.stream())));
            for (int i = 0; i < SALES; i++) {
                sales.send(new Sale("shop " + i % 3, i * 300L, cents));
                if (restart && i == SALES / 2) {
                    job.restart(2);
                }
            }
            job.finish();
            return totals.take().stream().mapToLong(Sale::cents).sum();
        }
    }

    private static DataStream<Sale> perSecond(DataStream<Sale> sales) {
        return sales.assignTimestampsAndWatermarks(WatermarkStrategy.<Sale>forMonotonousTimestamps()
                        .withTimestampAssigner((sale, none) -> sale.time()))
                .filter(sale -> sale.cents() > 0)
                .keyBy(Sale::shop)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
                .sum("cents");
    }
}
