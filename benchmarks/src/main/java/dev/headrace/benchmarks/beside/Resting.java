package dev.headrace.benchmarks.beside;

import dev.headrace.benchmarks.portable.RestingJobs;
import java.io.IOException;
import java.util.List;

/** Prints what a tiny job in a warm JVM, and an idle one, cost each engine. */
final class Resting {
    private Resting() {}

    static void compare() throws IOException, InterruptedException {
        for (Engine engine : List.of(Engine.HEADRACE, Engine.FLINK)) {
            List<Double> figures = engine.run(RestingJobs.class, List.of()).stream()
                    .map(Double::valueOf)
                    .toList();
            System.out.printf(
                    "%-9s second job %7.1f ms   later jobs %7.1f ms   idle %4.1f%% of a core%n",
                    engine, figures.get(0), figures.get(1), figures.get(2));
        }
    }
}
