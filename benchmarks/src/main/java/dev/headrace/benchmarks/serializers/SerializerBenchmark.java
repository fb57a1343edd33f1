package dev.headrace.benchmarks.serializers;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time to write one value and read it back, among 1,024 distinct ones. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms256m", "-Xmx256m"})
@SuppressWarnings("NullAway.Init")
public class SerializerBenchmark {
    private static final int VALUES = 1024;

    @Param
    public Sample sample;

    @Param
    public Library library;

    private final Object[] values = new Object[VALUES];
    private final Object[] back = new Object[VALUES];
    private Library.RoundTrip roundTrip;

    @Setup
    @SuppressWarnings("unchecked")
    public void open() {
        Random random = new Random(1);
        Arrays.setAll(values, i -> sample.next(random));
        roundTrip = library.open((Class<Object>) values[0].getClass(), Sample.CLASSES);
    }

    @Benchmark
    @OperationsPerInvocation(VALUES)
    public Object[] roundTrip() throws IOException {
        roundTrip.run(values, back);
        return back;
    }

    @TearDown
    public void check() {
        if (!Arrays.equals(values, back)) {
            throw new IllegalStateException(library + " changed a value.");
        }
    }
}
