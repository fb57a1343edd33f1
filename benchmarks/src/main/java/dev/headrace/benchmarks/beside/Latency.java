package dev.headrace.benchmarks.beside;

import dev.headrace.benchmarks.portable.LatencyJob;
import java.io.IOException;
import java.util.List;

/** Prints each engine's delay across a keyed exchange, at a low rate and at half of the most that Flink can take. */
final class Latency {
    private static final long BEYOND_FLINK = 4_000_000;

    private Latency() {}

    static void compare() throws IOException, InterruptedException {
        List<String> flatOut = Engine.FLINK.run(LatencyJob.class, List.of("-Drate=" + BEYOND_FLINK, "-Dseconds=1"));
        for (long rate : List.of(1000L, Math.round(Double.parseDouble(flatOut.get(3)) / 2))) {
            for (Engine engine : List.of(Engine.HEADRACE, Engine.FLINK, Engine.JET)) {
                Class<?> job = engine == Engine.JET ? JetLatencyJob.class : LatencyJob.class;
                List<Double> figures = engine.run(job, List.of("-Drate=" + rate)).stream()
                        .map(Double::valueOf)
                        .toList();
                System.out.printf(
                        "%,9d/s %-9s median %8.3f ms   99%% %8.3f ms   99.9%% %8.3f ms%n",
                        rate, engine, figures.get(0), figures.get(1), figures.get(2));
            }
        }
    }
}
