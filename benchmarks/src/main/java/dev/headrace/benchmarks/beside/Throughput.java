package dev.headrace.benchmarks.beside;

import dev.headrace.benchmarks.portable.Timing;
import dev.headrace.benchmarks.portable.Workload;
import java.io.IOException;
import java.util.List;

/** Prints each workload's rate on Headrace and on Flink. Different results are an error. */
final class Throughput {
    private Throughput() {}

    static void compare(List<Workload> workloads) throws IOException, InterruptedException {
        Engine headrace = "flink".equals(System.getProperty("runner")) ? Engine.RUNNER : Engine.HEADRACE;
        double logSum = 0;
        for (Workload workload : workloads) {
            List<String> ours = headrace.run(Timing.class, List.of(), workload.name());
            List<String> theirs = Engine.FLINK.run(Timing.class, List.of(), workload.name());
            logSum += Math.log(print(workload.name(), ours, theirs));
        }
        if (workloads.size() > 1) {
            System.out.printf("geometric mean %.1f times%n", Math.exp(logSum / workloads.size()));
        }
    }

    /** Takes each side's checksum and rate, and returns the ratio. */
    static double print(String name, List<String> ours, List<String> theirs) {
        if (!ours.get(0).equals(theirs.get(0))) {
            throw new IllegalStateException("The results of %s differ: checksum %s on Headrace, and %s on Flink."
                    .formatted(name, ours.get(0), theirs.get(0)));
        }
        double ourRate = Double.parseDouble(ours.get(1));
        double theirRate = Double.parseDouble(theirs.get(1));
        System.out.printf(
                "%-16s Headrace %7.2f M/s   Flink %6.2f M/s   %5.1f times%n",
                name, ourRate / 1e6, theirRate / 1e6, ourRate / theirRate);
        return ourRate / theirRate;
    }
}
