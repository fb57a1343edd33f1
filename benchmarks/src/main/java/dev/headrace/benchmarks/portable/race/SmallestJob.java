package dev.headrace.benchmarks.portable.race;

import dev.headrace.benchmarks.portable.Environments;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.configuration.Configuration;

/** The smallest real job: a record type, an exchange and keyed state. Prints Linux's line on its peak resident memory. */
public final class SmallestJob {
    private SmallestJob() {}

    /** How often a word has been seen. */
    public record Count(String word, long seen) {}

    public static void main(String[] args) throws Exception {
        List<Count> counts = Environments.create(new Configuration())
                .setParallelism(2)
                .fromData("to", "be", "or", "not", "to", "be")
                .map(word -> new Count(word, 1))
                .keyBy(Count::word)
                .reduce((sum, next) -> new Count(sum.word(), sum.seen() + next.seen()))
                .executeAndCollect(100);
        if (counts.size() != 6 || !counts.contains(new Count("be", 2))) {
            throw new IllegalStateException("Wrong counts: " + counts);
        }
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith("VmHWM:")) {
                System.out.println(line);
            }
        }
    }
}
