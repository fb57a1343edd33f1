package dev.headrace.benchmarks.beside;

import dev.headrace.benchmarks.portable.race.SmallestJob;
import java.io.IOException;
import java.util.List;

/** Prints the time and the peak memory of a whole process that runs the smallest job, on the JVM's default heap. */
final class ColdStart {
    // A JVM indexes every jar when it looks for services, so each engine gets only those that its users have.
    private static final String SHARED_JARS = "kryo|objenesis|minlog|reflectasm|lz4-java";
    private static final String HEADRACE_JARS =
            "headrace-(memory|types|serializers|kryo|network|lz4|datastream)|byte-buddy|netty";
    private static final String FLINK_JARS = "flink|commons|slf4j-api|jsr305|snakeyaml-engine|javassist|snappy|tools";

    private final List<String> command;
    private final Series seconds = new Series();
    private final Series megabytes = new Series();

    private ColdStart(Engine engine, String jars) throws IOException {
        command = engine.command(SmallestJob.class, List.of(), "(" + jars + "|" + SHARED_JARS + ")-.*");
    }

    static void compare() throws IOException, InterruptedException {
        ColdStart ours = new ColdStart(Engine.HEADRACE, HEADRACE_JARS);
        ColdStart theirs = new ColdStart(Engine.FLINK, FLINK_JARS);
        for (int run = 0; run < Integer.getInteger("runs", 5); run++) {
            ours.measure();
            theirs.measure();
        }
        System.out.printf(
                "start            Headrace %.2f s and %.0f MB   FLINK %.2f s and %.0f MB   %.1f times and %.1f times%n",
                ours.seconds.median(),
                ours.megabytes.median(),
                theirs.seconds.median(),
                theirs.megabytes.median(),
                theirs.seconds.median() / ours.seconds.median(),
                theirs.megabytes.median() / ours.megabytes.median());
    }

    private void measure() throws IOException, InterruptedException {
        long start = System.nanoTime();
        List<String> peakInKilobytes = Engine.lastLineOf(command);
        seconds.add((System.nanoTime() - start) / 1e9);
        megabytes.add(Double.parseDouble(peakInKilobytes.get(1)) / 1024);
    }
}
