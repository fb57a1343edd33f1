package dev.headrace.benchmarks.rocksdb;

import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.StateBackendOptions;
import dev.headrace.datastream.config.TaskManagerOptions;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.state.ValueState;
import dev.headrace.datastream.state.ValueStateDescriptor;
import dev.headrace.memory.MemorySize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Seconds to put a kilobyte of random bytes under each of many scattered keys, in a 256 MB heap, and to read every
 * twentieth back. A wrong value fails the run. It prints the process's peak resident memory, which it has from Linux.
 */
@State(Scope.Benchmark)
@Fork(value = 1, jvmArgs = "-Xmx256m")
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
public class LargeStateBenchmark {
    private static final int VALUE_BYTES = 1024;
    private static final int KEYS_PER_READ = 20;

    @Param("5120")
    public int megabytes;

    @Param("128")
    public int managedMegabytes;

    @Benchmark
    public void fillAndRead() throws Exception {
        long keys = ((long) megabytes << 20) / VALUE_BYTES;
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(new Configuration()
                .set(StateBackendOptions.STATE_BACKEND, "rocksdb")
                .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, new MemorySize((long) managedMegabytes << 20)));
        env.setParallelism(1);
        env.fromSequence(0, keys + keys / KEYS_PER_READ - 1)
                .keyBy(index -> (index < keys ? index : (index - keys) * KEYS_PER_READ) * 0x9E3779B97F4A7C15L)
                .process(new FillAndRead(keys))
                .sinkTo(new DiscardingSink<>());
        env.execute();

        long heap = Runtime.getRuntime().maxMemory() >> 20;
        System.out.printf(
                "%n%d MB of state: %d MB resident at the peak, for %d MB of heap and %d MB of managed memory.%n",
                megabytes, peakResidentMegabytes(), heap, managedMegabytes);
    }

    private static long peakResidentMegabytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) >> 10)
                .findFirst()
                .orElseThrow();
    }

    @SuppressWarnings("NullAway.Init") // Set by open.
    private static final class FillAndRead extends KeyedProcessFunction<Long, Long, Long> {
        private static final long serialVersionUID = 1L;

        private final long keys;
        private transient ValueState<byte[]> payload;

        FillAndRead(long keys) {
            this.keys = keys;
        }

        @Override
        public void open(OpenContext context) {
            payload = getRuntimeContext().getState(new ValueStateDescriptor<>("payload", byte[].class));
        }

        @Override
        public void processElement(Long index, Context context, Collector<Long> out) throws Exception {
            byte[] bytes = new byte[VALUE_BYTES];
            new SplittableRandom(context.getCurrentKey()).nextBytes(bytes);
            if (index < keys) {
                payload.update(bytes);
            } else if (!Arrays.equals(payload.value(), bytes)) {
                throw new IllegalStateException("The key " + context.getCurrentKey() + " has a wrong value.");
            }
        }
    }
}
