package dev.headrace.benchmarks.memory;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.accumulators.LongCounter;
import dev.headrace.datastream.config.RuntimeExecutionMode;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.job.JobExecutionResult;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichFilterFunction;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Seconds for a batch {@code keyBy().reduce()} with default settings in a 1 GB heap. Records are 100 bytes when
 * serialized, five to a string key, so 3,000 MB have six million keys. A wrong result fails the run.
 */
@State(Scope.Benchmark)
@Fork(value = 1, jvmArgs = "-Xmx1g")
@Warmup(iterations = 0)
@Measurement(iterations = 3)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
public class BatchBenchmark {
    private static final int RECORDS_PER_MEGABYTE = 10_000;
    private static final int RECORDS_PER_KEY = 5;
    private static final List<String> NOTES = new Random(1)
            .longs(4096)
            .mapToObj(seed -> new Random(seed)
                    .ints(74, 'a', 'z' + 1)
                    .mapToObj(Character::toString)
                    .collect(Collectors.joining()))
            .toList();

    record Payment(String account, long cents, String note) {}

    @Param({"300", "3000"})
    public int megabytes;

    @Setup
    public void warmUp() throws Exception {
        run(300);
        run(300);
    }

    @Benchmark
    public void reduceByKey() throws Exception {
        run(megabytes);
    }

    private static void run(int megabytes) throws Exception {
        long records = (long) megabytes * RECORDS_PER_MEGABYTE;
        long keys = records / RECORDS_PER_KEY;
        StreamExecutionEnvironment env =
                StreamExecutionEnvironment.getExecutionEnvironment().setRuntimeMode(RuntimeExecutionMode.BATCH);
        env.fromSequence(0, records - 1)
                .map(index -> new Payment(
                        "account-" + (10_000_000 + index * 7_919 % keys),
                        index,
                        NOTES.get(index.intValue() % NOTES.size())))
                .keyBy(Payment::account)
                .reduce((sum, next) -> new Payment(sum.account(), sum.cents() + next.cents(), next.note()))
                .filter(new Totals())
                .sinkTo(new DiscardingSink<>());
        JobExecutionResult result = env.execute();

        long accounts = requireNonNull(result.<Long>getAccumulatorResult("accounts"));
        long cents = requireNonNull(result.<Long>getAccumulatorResult("cents"));
        if (accounts != keys || cents != records * (records - 1) / 2) {
            throw new IllegalStateException("Wrong result: %d accounts and %d cents.".formatted(accounts, cents));
        }
    }

    private static final class Totals extends RichFilterFunction<Payment> {
        private static final long serialVersionUID = 1L;

        private final LongCounter accounts = new LongCounter();
        private final LongCounter cents = new LongCounter();

        @Override
        public void open(OpenContext context) {
            getRuntimeContext().addAccumulator("accounts", accounts);
            getRuntimeContext().addAccumulator("cents", cents);
        }

        @Override
        public boolean filter(Payment payment) {
            accounts.add(1);
            cents.add(payment.cents());
            return false;
        }
    }
}
