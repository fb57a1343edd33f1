package dev.headrace.benchmarks.network;

import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.TempFiles;
import dev.headrace.network.BlockCodec;
import dev.headrace.network.NetworkBufferPool;
import dev.headrace.network.PipelinedPartition;
import dev.headrace.network.RecordWriter;
import dev.headrace.network.ResultPartition;
import dev.headrace.network.SortMergePartition;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** Records read per microsecond. One thread writes eight channels, and one reads them all. */
@State(Scope.Benchmark)
@Fork(
        value = 1,
        jvmArgs = {"-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@OperationsPerInvocation(LocalExchangeBenchmark.RECORDS)
public class LocalExchangeBenchmark {
    static final int RECORDS = 256 * 1024;
    private static final int CHANNELS = 8;
    private static final int SORT_BUFFER = 2 << 20;

    @Param({"16", "1024"})
    public int recordBytes;

    private final ExecutorService producers = Executors.newSingleThreadExecutor();
    private final NetworkBufferPool pool = new NetworkBufferPool(2 * CHANNELS + 16);
    private final byte[][] records = new byte[1024][];

    /** Words from a small vocabulary, which compress about as text does. */
    @Setup
    public void fill() {
        Random random = new Random(1);
        for (int i = 0; i < records.length; i++) {
            StringBuilder text = new StringBuilder();
            while (text.length() < recordBytes) {
                text.append("item-").append(random.nextInt(500)).append(' ');
            }
            records[i] = text.substring(0, recordBytes).getBytes(StandardCharsets.US_ASCII);
        }
    }

    @TearDown
    public void stop() {
        producers.shutdownNow();
    }

    @Benchmark
    public void pipelined(Blackhole sink) throws Exception {
        Drain drain = new Drain(CHANNELS);
        Future<?> producer =
                producers.submit(() -> write(new PipelinedPartition(pool, pool.capacity(), drain.channels(CHANNELS))));
        drain.read(RECORDS, sink);
        producer.get();
    }

    @Benchmark
    public void broadcast(Blackhole sink) throws Exception {
        Drain drain = new Drain(CHANNELS);
        Future<?> producer = producers.submit(() -> {
            RecordWriter writer =
                    new RecordWriter(new PipelinedPartition(pool, pool.capacity(), drain.channels(CHANNELS)));
            for (int i = 0; i < RECORDS / CHANNELS; i++) {
                writer.broadcast(records[i % records.length], Drain.BYTES);
            }
            writer.finish();
            return null;
        });
        drain.read(RECORDS, sink);
        producer.get();
    }

    /** What one would write without the module: a copy of each record through a bounded queue. */
    @Benchmark
    public void blockingQueue(Blackhole sink) throws Exception {
        BlockingQueue<byte[]> queue = new ArrayBlockingQueue<>(1024);
        Future<?> producer = producers.submit(() -> {
            for (int i = 0; i < RECORDS; i++) {
                queue.put(records[i % records.length].clone());
            }
            return null;
        });
        for (int i = 0; i < RECORDS; i++) {
            sink.consume(queue.take());
        }
        producer.get();
    }

    @Benchmark
    public void sortMerge(Blackhole sink) throws Exception {
        throughFiles(null, sink);
    }

    @Benchmark
    public void sortMergeLz4(Blackhole sink) throws Exception {
        throughFiles(BlockCodec.named("LZ4"), sink);
    }

    private void throughFiles(@Nullable BlockCodec codec, Blackhole sink) throws Exception {
        try (TempFiles files = new TempFiles()) {
            Drain drain = new Drain(CHANNELS);
            write(new SortMergePartition(
                    MemoryManager.onHeap(SORT_BUFFER), SORT_BUFFER, files, codec, drain.channels(CHANNELS)));
            drain.read(RECORDS, sink);
        }
    }

    private @Nullable Void write(ResultPartition partition) throws IOException {
        RecordWriter writer = new RecordWriter(partition);
        for (int i = 0; i < RECORDS; i++) {
            writer.emit(records[i % records.length], Drain.BYTES, i % CHANNELS);
        }
        writer.finish();
        return null;
    }
}
