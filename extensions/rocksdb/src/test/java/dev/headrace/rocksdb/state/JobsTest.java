package dev.headrace.rocksdb.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.DataStream;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.conformance.MemoryStore;
import dev.headrace.datastream.connector.DiscardingSink;
import dev.headrace.datastream.job.CloseableIterator;
import dev.headrace.datastream.job.JobClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whole jobs, as users run them. */
class JobsTest {
    @TempDir
    Path temp;

    @TempDir
    Path checkpoints;

    private StreamExecutionEnvironment environment(Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(Map.of("state.backend.type", "rocksdb", "io.tmp.dirs", "" + temp));
        all.putAll(settings);
        return StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(all));
    }

    private StreamExecutionEnvironment summing(long last, long failingAt, Map<String, String> settings) {
        StreamExecutionEnvironment env = environment(settings).setParallelism(2);
        env.fromSequence(0, last)
                .keyBy(number -> number % 100)
                .reduce((sum, number) -> {
                    if (number == failingAt) {
                        throw new IllegalStateException("on purpose");
                    }
                    return sum + 100 * number;
                })
                .sinkTo(new DiscardingSink<>());
        return env;
    }

    @Test
    void aJobThatFinishesOrFailsLeavesNoFiles() throws Exception {
        summing(10_000, -1, Map.of()).execute();
        assertThat(temp).isEmptyDirectory();
        assertThatThrownBy(summing(10_000, 4000, Map.of())::execute).hasRootCauseMessage("on purpose");
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void aCancelledJobLeavesOnlyItsCheckpointWhichTheHeapRefuses() throws Exception {
        Map<String, String> settings = new HashMap<>(
                Map.of("execution.checkpointing.interval", "10ms", "execution.checkpointing.dir", "" + checkpoints));
        JobClient job = summing(Long.MAX_VALUE - 1, -1, settings).executeAsync("sums");
        try {
            while (!hasCheckpoint()) {
                assertThat(job.getJobExecutionResult()).isNotDone();
                Thread.sleep(10);
            }
        } finally {
            job.cancel().get();
        }
        assertThatThrownBy(job.getJobExecutionResult()::get).isNotNull();
        assertThat(temp).isEmptyDirectory();

        settings.put("state.backend.type", "hashmap");
        assertThatThrownBy(() -> summing(Long.MAX_VALUE - 1, -1, settings).execute("sums"))
                .rootCause()
                .hasMessageContainingAll("rocksdb", "savepoint");
    }

    @Test
    @Timeout(120)
    void checkpointsInAnObjectStoreAreIncrementalAndResumeAtAnotherParallelism() throws Exception {
        try (MemoryStore bucket = new MemoryStore()) {
            Map<String, String> settings = Map.of(
                    "execution.checkpointing.interval", "10ms", "execution.checkpointing.dir", bucket.location("kept"));
            List<Long> counts = new ArrayList<>();
            for (int parallelism : new int[] {2, 2, 3}) {
                StreamExecutionEnvironment env = environment(settings).setParallelism(parallelism);
                DataStream<Long> counted = env.fromSequence(0, 1L << 40)
                        .setParallelism(1)
                        .map(JobsTest::slowlyOne)
                        .setParallelism(1)
                        .keyBy(one -> 0)
                        .reduce(Long::sum);
                try (CloseableIterator<Long> results = counted.executeAndCollect()) {
                    while (!outlivesItsCheckpoint(bucket) || counts.size() % 300 != 299) {
                        counts.add(results.next());
                    }
                    counts.add(results.next());
                }
            }
            assertThat(counts)
                    .isEqualTo(LongStream.rangeClosed(1, counts.size()).boxed().toList());
        }
    }

    private static long slowlyOne(long number) throws InterruptedException {
        Thread.sleep(1);
        return 1;
    }

    /** Whether a shared file is kept though the checkpoint that stored it is not. */
    private static boolean outlivesItsCheckpoint(MemoryStore bucket) {
        List<String> keys = bucket.list("");
        return keys.stream()
                .filter(key -> key.contains("/shared/"))
                .anyMatch(key -> !keys.contains(key.replaceFirst("shared/file-(\\d+)-\\d+", "chk-$1/_metadata"))
                        && !keys.contains(key.replaceFirst("shared/file-(\\d+)-\\d+", "chk-$1/_incomplete")));
    }

    private boolean hasCheckpoint() throws IOException {
        try (Stream<Path> jobs = Files.list(checkpoints)) {
            return jobs.flatMap(folder -> Stream.of(folder.toFile().list()).map(folder::resolve))
                    .anyMatch(checkpoint -> Files.exists(checkpoint.resolve("_metadata")));
        }
    }

    private Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx32m",
                "-Djava.io.tmpdir=" + temp,
                "-cp",
                System.getProperty("java.class.path"),
                OutgrowingJob.class.getName(),
                temp.toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    @Test
    void theNextJobRemovesTheFilesOfAKilledProcessButNotOfALiveOne() throws Exception {
        Process other = start("wait");
        try (BufferedReader printed = other.inputReader()) {
            assertThat(printed.readLine()).isEqualTo("begun");
            String[] held = temp.toFile().list();
            summing(10, -1, Map.of()).execute();
            assertThat(temp.toFile().list()).isNotEmpty().containsExactlyInAnyOrder(held);
        } finally {
            other.destroyForcibly().waitFor();
        }
        summing(10, -1, Map.of()).execute();
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    @Tag("slow")
    @Timeout(300)
    void oneKeysListMapAndWindowEachOutgrowTheHeap() throws Exception {
        long sum = (long) OutgrowingJob.RECORDS * (OutgrowingJob.RECORDS - 1) / 2;
        Process job = start();
        try (BufferedReader printed = job.inputReader()) {
            assertThat(printed.lines()).containsExactlyInAnyOrder("list " + sum, "map " + sum, "window " + sum);
            assertThat(job.waitFor()).isZero();
        } finally {
            job.destroyForcibly();
        }
    }
}
