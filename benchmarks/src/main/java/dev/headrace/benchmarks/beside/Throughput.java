package dev.headrace.benchmarks.beside;

import dev.headrace.benchmarks.portable.Timing;
import dev.headrace.benchmarks.portable.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Prints each workload's rate on Headrace and on its peers. Different results are an error.
 *
 * @param runs how many runs the median is taken of, unless the setting {@code runs} says otherwise
 * @param options for each engine's JVM
 */
record Throughput(int runs, List<String> options) {
    static final Throughput ONCE = new Throughput(1, List.of());
    // A long-running job touches its heap once, and on a virtual machine that cost would swamp a short run.
    static final Throughput HEADLINE = new Throughput(3, List.of("-XX:+AlwaysPreTouch", "-Dwarm.up.divisor=8"));

    void compare(List<Workload> workloads) throws IOException, InterruptedException {
        Engine headrace = "flink".equals(System.getProperty("runner")) ? Engine.RUNNER : Engine.HEADRACE;
        Map<Engine, Series> ratios = new EnumMap<>(Engine.class);
        for (Workload workload : workloads) {
            List<Engine> peers = headrace == Engine.HEADRACE && JetJobs.NAMES.contains(workload.name())
                    ? List.of(Engine.FLINK, Engine.JET)
                    : List.of(Engine.FLINK);
            Map<Engine, Series> rates = new EnumMap<>(Engine.class);
            Series ours = new Series();
            // The engines take turns, so that a slow spell of the machine hits all of them.
            for (int run = 0; run < Integer.getInteger("runs", runs); run++) {
                List<String> ourRun = time(headrace, workload);
                ours.add(rateOf(ourRun));
                for (Engine peer : peers) {
                    List<String> theirRun = time(peer, workload);
                    checkSameResults(workload.name(), ourRun, peer, theirRun);
                    rates.computeIfAbsent(peer, engine -> new Series()).add(rateOf(theirRun));
                }
            }
            rates.forEach((peer, theirs) -> ratios.computeIfAbsent(peer, engine -> new Series())
                    .add(print(workload.name(), ours.median(), peer, theirs.median())));
        }
        if (workloads.size() > 1) {
            ratios.forEach((peer, times) -> System.out.printf(
                    "geometric mean of %d: %.1f times %s%n", times.size(), times.geometricMean(), peer));
        }
    }

    /** Takes the checksum and the rate that each side printed. */
    static void printBesideFlink(String name, List<String> ours, List<String> theirs) {
        checkSameResults(name, ours, Engine.FLINK, theirs);
        print(name, rateOf(ours), Engine.FLINK, rateOf(theirs));
    }

    private List<String> time(Engine engine, Workload workload) throws IOException, InterruptedException {
        List<String> all = new ArrayList<>(options);
        all.add("-Djava.io.tmpdir=" + WorkFolders.untilExit());
        return engine == Engine.JET
                ? engine.run(JetJobs.class, all, workload.name(), "" + workload.records())
                : engine.run(Timing.class, all, workload.name());
    }

    private static double rateOf(List<String> printed) {
        return Double.parseDouble(printed.get(1));
    }

    private static void checkSameResults(String name, List<String> ours, Engine peer, List<String> theirs) {
        if (!ours.get(0).equals(theirs.get(0))) {
            throw new IllegalStateException("The results of %s differ: checksum %s on Headrace, and %s on %s."
                    .formatted(name, ours.get(0), theirs.get(0), peer));
        }
    }

    /** Returns the ratio. */
    private static double print(String name, double ours, Engine peer, double theirs) {
        System.out.printf(
                "%-16s Headrace %7.2f M/s   %-5s %6.2f M/s   %5.1f times%n",
                name, ours / 1e6, peer, theirs / 1e6, ours / theirs);
        return ours / theirs;
    }
}
