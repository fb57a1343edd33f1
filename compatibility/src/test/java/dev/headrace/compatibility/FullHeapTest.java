package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job whose heap fills up fails, ends, and resumes exactly, under every collector. {@code -Dheadrace.fills} says how often. */
@Tag("slow")
class FullHeapTest {
    private static final int FILLS = Integer.getInteger("headrace.fills", 5);
    private static final long SEED = Long.getLong("headrace.seed", 1);

    @ParameterizedTest
    @ValueSource(strings = {"SerialGC", "ParallelGC", "G1GC", "ZGC"})
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void theJobFailsEndsAndResumesExactly(String collector, @TempDir Path undisturbed, @TempDir Path filled)
            throws Exception {
        Random random = new Random(SEED + collector.hashCode());
        long records = KillTest.recordsFor(FILLS);
        OwnJvm.run(undisturbed, KillTest.arguments(undisturbed, "hashmap", 2, records, -1));

        List<HeapFiller.Way> ways = List.of(HeapFiller.Way.values());
        for (int fill = 0; fill < FILLS; fill++) {
            HeapFiller.Way way = ways.get(fill % ways.size());
            String printed = OwnJvm.run(
                    filled,
                    "-Xmx64m",
                    "-XX:+Use" + collector,
                    "-XX:TieredStopAtLevel=1",
                    HeapFiller.class.getName(),
                    way.name(),
                    String.valueOf(random.nextLong()),
                    filled.toString(),
                    "hashmap",
                    String.valueOf(2 + random.nextInt(2)),
                    String.valueOf(records),
                    String.valueOf(KillTest.RECORDS_PER_RUN));
            assertThat(printed).as("%s: %s", way, OwnJvm.errorsIn(filled)).contains("failed");
        }
        OwnJvm.run(filled, KillTest.arguments(filled, "hashmap", 2, records, -1));

        assertThat(OwnJvm.errorsIn(filled)).contains("resumes from");
        KillTest.assertSameOutput(filled, undisturbed);
    }
}
