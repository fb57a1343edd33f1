package dev.headrace.benchmarks.beside;

import dev.headrace.benchmarks.portable.Timing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs the named comparisons, or all of them. */
public final class Beside {
    private static final List<String> HEADLINE_SUITES = List.of("tuned", "everyday");

    private Beside() {}

    private interface Comparison {
        void run() throws Exception;
    }

    public static void main(String[] args) throws Exception {
        Map<String, Comparison> suites = new LinkedHashMap<>();
        Map<String, Comparison> known = new LinkedHashMap<>();
        Timing.suites().forEach((suite, workloads) -> {
            Throughput method = HEADLINE_SUITES.contains(suite) ? Throughput.HEADLINE : Throughput.ONCE;
            suites.put(suite, () -> method.compare(workloads));
            workloads.forEach(workload -> known.put(workload.name(), () -> method.compare(List.of(workload))));
        });
        suites.put("start", ColdStart::compare);
        suites.put("codec", Codecs::compare);
        suites.put("push", Pushing::compare);
        suites.put("resting", Resting::compare);
        suites.put("latency", Latency::compare);
        suites.put("checkpoint-numbers", () -> Checkpoints.compare("numbers"));
        suites.put("checkpoint-objects", () -> Checkpoints.compare("objects"));
        suites.put("flink-serializers", FlinkShuffle::compare);
        known.putAll(suites);

        List<String> names = new ArrayList<>();
        for (String argument : args) {
            String[] setting = argument.split("=", 2);
            if (setting.length == 2) {
                System.setProperty(setting[0], setting[1]);
            } else {
                names.add(argument);
            }
        }
        if (!known.keySet().containsAll(names)) {
            System.err.println(
                    "Usage: benchmarks/beside [scale=1 runs=3 parallelism=2 keys=10000 seed=1 operators=50 runner=flink] [NAME...]\nNames: "
                            + String.join(" ", known.keySet()));
            System.exit(2);
        }
        for (String name : names.isEmpty() ? suites.keySet() : names) {
            Objects.requireNonNull(known.get(name)).run();
        }
    }
}
