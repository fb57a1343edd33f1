package dev.headrace.benchmarks.portable;

import dev.headrace.benchmarks.portable.features.Features;
import dev.headrace.benchmarks.portable.features.OnRocksDb;
import dev.headrace.benchmarks.portable.features.Patterns;
import dev.headrace.benchmarks.portable.nexmark.Nexmark;
import dev.headrace.benchmarks.portable.race.EverydayJobs;
import dev.headrace.benchmarks.portable.race.TunedJobs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Times one workload in this JVM, and prints its checksum and its records a second. */
public final class Timing {
    private Timing() {}

    /** The workloads by suite. */
    public static Map<String, List<Workload>> suites() {
        Map<String, List<Workload>> suites = new LinkedHashMap<>();
        suites.put("tuned", TunedJobs.all());
        suites.put("everyday", EverydayJobs.all());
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
        Stopwatch.print(workload.records(), input -> {
            StreamExecutionEnvironment env = Environments.create(Configuration.fromMap(workload.settings()));
            return workload.job().run(env.setParallelism(input.parallelism()), input);
        });
    }
}
