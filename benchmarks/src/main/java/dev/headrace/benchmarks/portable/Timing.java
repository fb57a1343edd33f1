package dev.headrace.benchmarks.portable;

import dev.headrace.benchmarks.portable.features.Features;
import dev.headrace.benchmarks.portable.features.OnRocksDb;
import dev.headrace.benchmarks.portable.features.Patterns;
import dev.headrace.benchmarks.portable.nexmark.Nexmark;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Times one workload in this JVM, and prints its checksum and its records a second. */
public final class Timing {
    private static final int WARM_UP_SHARE = 4;

    private Timing() {}

    /** The workloads by suite. */
    public static Map<String, List<Workload>> suites() {
        Map<String, List<Workload>> suites = new LinkedHashMap<>();
        suites.put("nexmark", Nexmark.queries());
        suites.put("features", Features.all());
        suites.put("rocksdb", OnRocksDb.all());
        suites.put("cep", Patterns.all());
        return suites;
    }

    /** Takes the workload's name. The properties {@code scale}, {@code parallelism}, {@code keys} and {@code seed} apply. */
    public static void main(String[] args) throws Exception {
        Workload workload = suites().values().stream()
                .flatMap(List::stream)
                .filter(candidate -> candidate.name().equals(args[0]))
                .findFirst()
                .orElseThrow();
        print(workload);
    }

    public static void print(Workload workload) throws Exception {
        long records = (long) (workload.records() * Double.parseDouble(System.getProperty("scale", "1")));
        run(workload, records / WARM_UP_SHARE);
        long start = System.nanoTime();
        run(workload, 0);
        long middle = System.nanoTime();
        long checksum = run(workload, records);
        long whole = System.nanoTime() - middle;
        // The start of a job is not throughput. In a run too short to tell the two apart, it counts in part.
        long working = Math.max(whole - (middle - start), whole / 2);
        System.out.println(checksum + " " + records * 1e9 / working);
    }

    private static long run(Workload workload, long records) throws Exception {
        int parallelism = Integer.getInteger("parallelism", 2);
        StreamExecutionEnvironment env = Environments.create(Configuration.fromMap(workload.settings()));
        env.setParallelism(parallelism);
        long even = Math.max(100, records / parallelism) * parallelism;
        return workload.job()
                .run(env, new Input(even, parallelism, Integer.getInteger("keys", 10_000), Long.getLong("seed", 1)));
    }
}
