package dev.headrace.benchmarks.beside;

import dev.headrace.benchmarks.portable.CheckpointJob;
import java.io.IOException;
import java.util.List;

/** Prints what checkpoints of a million keys on the heap cost each engine. */
final class Checkpoints {
    private Checkpoints() {}

    /** The state is {@code numbers} by number, or {@code objects} by name. */
    static void compare(String state) throws IOException, InterruptedException {
        for (Engine engine : List.of(Engine.HEADRACE, Engine.FLINK)) {
            List<Double> figures =
                    engine.run(CheckpointJob.class, List.of(), state, "" + WorkFolders.untilExit()).stream()
                            .map(Double::valueOf)
                            .toList();
            System.out.printf(
                    "%-8s %-9s %6.2f M/s, %3.0f%% of it with checkpoints   snapshot %6.0f ms   restore %6.0f ms%n",
                    state,
                    engine,
                    figures.get(0) / 1e6,
                    100 * figures.get(1) / figures.get(0),
                    figures.get(2),
                    figures.get(3));
        }
    }
}
