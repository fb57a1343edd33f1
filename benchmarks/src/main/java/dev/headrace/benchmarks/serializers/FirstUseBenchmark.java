package dev.headrace.benchmarks.serializers;

import java.io.IOException;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The first round trip of a nested type in a fresh JVM, with the loading of the library. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(3)
@SuppressWarnings("NullAway.Init")
public class FirstUseBenchmark {
    @Param({"HEADRACE", "FORY", "KRYO", "FLINK"})
    public Library library;

    private final Object[] values = {Sample.NESTED.next(new Random(1))};

    @Benchmark
    @SuppressWarnings("unchecked")
    public Object[] firstRoundTrip() throws IOException {
        Object[] back = new Object[1];
        library.open((Class<Object>) values[0].getClass(), Sample.CLASSES).run(values, back);
        return back;
    }
}
