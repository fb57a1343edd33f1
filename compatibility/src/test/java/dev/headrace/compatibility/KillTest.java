package dev.headrace.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A JVM that is killed again and again commits what an undisturbed one does. {@code -Dheadrace.kills} says how often. */
@Tag("slow")
class KillTest {
    private static final int KILLS = Integer.getInteger("headrace.kills", 6);
    private static final int MOST_SUBTASKS = 3;
    static final int RECORDS_PER_RUN = 4000;
    private static final long RECORDS = recordsFor(KILLS);

    /** Each of the first run's splits outlasts all the runs that are cut short. */
    static long recordsFor(int runs) {
        return (runs + 1L) * RECORDS_PER_RUN * 2;
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void theCommittedOutputEqualsThatOfAnUndisturbedRun(String backend, @TempDir Path undisturbed, @TempDir Path killed)
            throws Exception {
        OwnJvm.run(undisturbed, arguments(undisturbed, "hashmap", 2, RECORDS, -1));

        Random random = new Random(1);
        int parallelism = 2;
        long millisToCheckpoint = 0;
        for (int kill = 0; kill < KILLS; kill++) {
            long began = System.nanoTime();
            Process process = OwnJvm.command(killed, arguments(killed, backend, parallelism, RECORDS, RECORDS_PER_RUN))
                    .start();
            try (BufferedReader checkpoints = process.inputReader()) {
                if (kill % 3 == 2) {
                    // While it starts, restores, or commits what the last run left.
                    Thread.sleep((long) (millisToCheckpoint * random.nextDouble(0.4, 1)));
                } else {
                    assertThat(checkpoints.readLine())
                            .as(OwnJvm.errorsIn(killed))
                            .isNotNull();
                    millisToCheckpoint = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
                    Thread.sleep(random.nextInt(700));
                }
                assertThat(process.isAlive()).as(OwnJvm.errorsIn(killed)).isTrue();
                process.destroyForcibly().waitFor();
            } finally {
                process.destroyForcibly();
            }
            parallelism = random.nextBoolean() ? parallelism : 1 + random.nextInt(MOST_SUBTASKS);
        }
        OwnJvm.run(killed, arguments(killed, backend, parallelism % MOST_SUBTASKS + 1, RECORDS, -1));

        assertThat(OwnJvm.errorsIn(killed)).contains("resumes from");
        assertSameOutput(killed, undisturbed);
    }

    static void assertSameOutput(Path disturbed, Path undisturbed) throws IOException {
        List<String> expected = committed(undisturbed);
        assertThat(expected).hasSizeGreaterThan(RECORDS_PER_RUN);
        List<String> actual = committed(disturbed);
        for (int line = 0; line < Math.min(expected.size(), actual.size()); line++) {
            assertThat(actual.get(line)).isEqualTo(expected.get(line));
        }
        assertThat(actual.size()).isEqualTo(expected.size());
    }

    static String[] arguments(Path folder, String backend, int parallelism, long records, int allowance) {
        return Stream.of(
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        KilledJob.class.getName(),
                        folder,
                        backend,
                        parallelism,
                        records,
                        allowance)
                .map(String::valueOf)
                .toArray(String[]::new);
    }

    /** Sorted. */
    private static List<String> committed(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve("output"))) {
            for (Path file : files.toList()) {
                if (!file.getFileName().toString().startsWith(".")) {
                    lines.addAll(Files.readAllLines(file));
                }
            }
        }
        lines.sort(null);
        return lines;
    }
}
