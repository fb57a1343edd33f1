package dev.headrace.benchmarks.memory;

import static java.util.Objects.requireNonNull;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.TempFiles;
import dev.headrace.memory.sort.BinarySorter;
import dev.headrace.memory.sort.KeyPrefix;
import dev.headrace.memory.sort.SortedRecords;
import dev.headrace.memory.sort.TieBreaker;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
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
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Time to sort objects and read them in order. The sorter's time includes serializing each and making a new object of
 * it afterwards; {@code Arrays.sort} only copies an array of references.
 */
@State(Scope.Benchmark)
@Fork(
        value = 1,
        jvmArgs = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch"})
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class SorterBenchmark {
    record Visit(long id, String page, long millis) {}

    /** The sort key: a random long, or a random word, of which one in sixteen shares its first eight letters with others. */
    public enum Key {
        LONG,
        STRING
    }

    private static final TieBreaker BY_PAGE =
            (first, second) -> requireNonNull(first.readString()).compareTo(requireNonNull(second.readString()));

    @Param({"10000", "1000000"})
    public int records;

    @Param
    public Key key = Key.LONG;

    private final MemoryManager memory = MemoryManager.onHeap(256 << 20);
    private Visit[] visits = new Visit[0];

    @Setup
    public void generate() {
        SplittableRandom random = new SplittableRandom(1);
        visits = new Visit[records];
        for (int i = 0; i < records; i++) {
            String word = Long.toString(random.nextLong() >>> 1, 36);
            visits[i] = new Visit(random.nextLong(), i % 16 == 0 ? "section" + word : word, i);
        }
    }

    @Benchmark
    public long arraysSort() {
        Visit[] sorted = visits.clone();
        Arrays.sort(sorted, key == Key.LONG ? Comparator.comparingLong(Visit::id) : Comparator.comparing(Visit::page));
        long digest = 0;
        for (Visit visit : sorted) {
            digest = digest(digest, visit);
        }
        return digest;
    }

    @Benchmark
    public long sorter() throws IOException {
        return sortWithin(memory.budget());
    }

    /** With room for about a tenth of the records. */
    @Benchmark
    public long sorterSpilling() throws IOException {
        return sortWithin(Math.max(4L * memory.pageSize(), 7L * records));
    }

    private long sortWithin(long budget) throws IOException {
        try (TempFiles files = new TempFiles();
                BinarySorter sorter = new BinarySorter(memory, this, budget, files, key == Key.LONG ? null : BY_PAGE)) {
            DataOutputSerializer out = new DataOutputSerializer(64);
            for (Visit visit : visits) {
                out.clear();
                out.writeString(visit.page());
                out.writeLong(visit.id());
                out.writeLong(visit.millis());
                long prefix = key == Key.LONG ? KeyPrefix.of(visit.id()) : KeyPrefix.of(visit.page());
                sorter.add(prefix, out.getSharedBuffer(), 0, out.length());
            }
            long digest = 0;
            for (SortedRecords sorted = sorter.sort(); sorted.next(); ) {
                DataInputView in = sorted.record();
                String page = requireNonNull(in.readString());
                digest = digest(digest, new Visit(in.readLong(), page, in.readLong()));
            }
            return digest;
        }
    }

    private static long digest(long sofar, Visit visit) {
        return 31 * sofar + visit.id() + visit.page().charAt(0) + visit.millis();
    }
}
