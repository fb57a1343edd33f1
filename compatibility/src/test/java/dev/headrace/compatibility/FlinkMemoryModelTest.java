package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.model.JobManagerMemory;
import dev.headrace.memory.model.MemorySettingsException;
import dev.headrace.memory.model.ProcessMemory;
import dev.headrace.memory.model.TaskManagerMemory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessSpec;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessUtils;
import org.apache.flink.runtime.jobmanager.JobManagerProcessSpec;
import org.apache.flink.runtime.jobmanager.JobManagerProcessUtils;
import org.apache.flink.runtime.util.config.memory.ProcessMemoryUtils;

/**
 * On random settings, the memory model gives Flink's bytes and flags, or both refuse, and then Flink accepts what the
 * refusal proposes. It is compiled and run with -Pflink.
 */
class FlinkMemoryModelTest {
    private static final List<String> COMMON = List.of(
            "process.size",
            "flink.size",
            "jvm-metaspace.size",
            "jvm-overhead.min",
            "jvm-overhead.max",
            "jvm-overhead.fraction");

    @Property(seed = "1", tries = 5000)
    void aTaskManager(@ForAll("seeds") long seed) {
        Map<String, String> settings = settings(
                new Random(seed),
                TaskManagerMemory.PREFIX,
                "framework.heap.size",
                "framework.off-heap.size",
                "task.heap.size",
                "task.off-heap.size",
                "managed.size",
                "managed.fraction",
                "network.min",
                "network.max",
                "network.fraction");

        compare(settings, TaskManagerMemory::derive, config -> {
            TaskExecutorProcessSpec spec = TaskExecutorProcessUtils.processSpecFromConfig(config);
            return new Derived(
                    new TaskManagerMemory(
                            spec.getFlinkMemory().getFrameworkHeap().getBytes(),
                            spec.getFlinkMemory().getFrameworkOffHeap().getBytes(),
                            spec.getTaskHeapSize().getBytes(),
                            spec.getTaskOffHeapSize().getBytes(),
                            spec.getNetworkMemSize().getBytes(),
                            spec.getManagedMemorySize().getBytes(),
                            spec.getJvmMetaspaceSize().getBytes(),
                            spec.getJvmOverheadSize().getBytes()),
                    spec.getTotalProcessMemorySize().getBytes(),
                    ProcessMemoryUtils.generateJvmParametersStr(spec));
        });
    }

    @Property(seed = "2", tries = 5000)
    void aJobManager(@ForAll("seeds") long seed) {
        Map<String, String> settings = settings(
                new Random(seed),
                JobManagerMemory.PREFIX,
                "heap.size",
                "off-heap.size",
                "enable-jvm-direct-memory-limit");

        compare(settings, JobManagerMemory::derive, config -> {
            JobManagerProcessSpec spec = JobManagerProcessUtils.processSpecFromConfig(config);
            return new Derived(
                    new JobManagerMemory(
                            spec.getJvmHeapMemorySize().getBytes(),
                            spec.getJvmDirectMemorySize().getBytes(),
                            spec.getJvmMetaspaceSize().getBytes(),
                            spec.getJvmOverheadSize().getBytes(),
                            config.get(JobManagerOptions.JVM_DIRECT_MEMORY_LIMIT_ENABLED)),
                    spec.getTotalProcessMemorySize().getBytes(),
                    JobManagerProcessUtils.generateJvmParametersStr(spec, config));
        });
    }

    @Provide
    Arbitrary<Long> seeds() {
        return Arbitraries.randomValue(Random::nextLong);
    }

    private record Derived(ProcessMemory memory, long total, String flags) {
        static Derived of(ProcessMemory memory) {
            return new Derived(memory, memory.totalProcess(), String.join(" ", memory.jvmFlags()));
        }
    }

    private static void compare(
            Map<String, String> settings,
            Function<Map<String, String>, ProcessMemory> ours,
            Function<Configuration, Derived> flinks) {
        Map<String, String> working = settings;
        try {
            Statistics.collect(ours.andThen(memory -> "derived").apply(settings));
        } catch (MemorySettingsException refusal) {
            Statistics.collect("refused");
            assertThatThrownBy(() -> flinks.apply(Configuration.fromMap(settings)), "Flink refuses %s", settings)
                    .isInstanceOf(RuntimeException.class);
            working = refusal.workingSettings();
        }
        Statistics.coverage(seen -> {
            seen.check("derived").percentage(percent -> percent > 25);
            seen.check("refused").percentage(percent -> percent > 25);
        });

        ProcessMemory memory = ours.apply(working);
        assertThat(Derived.of(memory)).as("%s", working).isEqualTo(flinks.apply(Configuration.fromMap(working)));

        Map<String, String> printed = new HashMap<>(working);
        memory.sizes().forEach((key, bytes) -> printed.put(key, bytes.toString()));
        assertThat(flinks.apply(Configuration.fromMap(printed))).isEqualTo(Derived.of(memory));
    }

    private static Map<String, String> settings(Random random, String prefix, String... own) {
        Map<String, String> settings = new TreeMap<>();
        for (String key : Stream.concat(COMMON.stream(), Stream.of(own)).toList()) {
            boolean total = key.equals("process.size") || key.equals("flink.size");
            if (random.nextInt(total ? 2 : 3) == 0) {
                settings.put(prefix + key, valueFor(key, total ? 1 << 14 : key.endsWith(".max") ? 4096 : 700, random));
            }
        }
        return settings;
    }

    private static String valueFor(String key, int largestMebibytes, Random random) {
        if (key.endsWith(".fraction")) {
            return "0."
                    + String.valueOf(1000 + random.nextInt(random.nextInt(5) == 0 ? 1000 : 400))
                            .substring(1);
        }
        if (key.startsWith("enable-")) {
            return String.valueOf(random.nextBoolean());
        }
        return switch (random.nextInt(3)) {
            case 0 -> 64 * random.nextInt(largestMebibytes / 64) + "m";
            case 1 -> random.nextInt(largestMebibytes << 10) + " kb";
            default -> String.valueOf(random.nextLong((long) largestMebibytes << 20));
        };
    }
}
