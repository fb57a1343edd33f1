package dev.headrace.compatibility;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.compatibility.release.ReleasedSnapshots;
import dev.headrace.datastream.StreamExecutionEnvironment;
import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.job.RestoreReport;
import dev.headrace.datastream.runtime.storage.Manifest;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Snapshots in version 1 of the formats, which every later build must restore. Their files are never made again. */
class FirstSavepointTest {

    /** Stands for the job's folder in the stored paths. */
    static final String PLACEHOLDER = "/" + "@".repeat(179);

    @Test
    void everyOperatorGoesOnFromACanonicalSavepoint(@TempDir Path temp) throws Exception {
        everyOperatorGoesOn("rocksdb-canonical", "hashmap", 1, temp.resolve("resumed"));
        RestoreReport report = ReleasedSnapshots.unpack("/release-1.zip", temp).check("hashmap-canonical");
        assertThat(report.canRestore()).as("%s", report).isTrue();
        assertThat(report.toString()).containsPattern("MIGRATED.*buffers|buffers.*MIGRATED");
    }

    /** All were taken at parallelism 2. */
    @Tag("slow")
    @ParameterizedTest
    @CsvSource({
        "hashmap-checkpoint, hashmap, 2",
        "hashmap-checkpoint, hashmap, 3",
        "hashmap-canonical, hashmap, 2",
        "hashmap-canonical, rocksdb, 3",
        "hashmap-native, hashmap, 1",
        "hashmap-native, rocksdb, 2",
        "rocksdb-checkpoint, rocksdb, 2",
        "rocksdb-checkpoint, rocksdb, 1",
        "rocksdb-canonical, rocksdb, 2",
        "rocksdb-canonical, hashmap, 3",
        "rocksdb-native, rocksdb, 2",
        "rocksdb-native, rocksdb, 3"
    })
    void everyOperatorGoesOn(String snapshot, String backend, int parallelism, @TempDir Path temp) throws Exception {
        ReleasedSnapshots released = ReleasedSnapshots.unpack("/release-1.zip", temp);
        Map<String, Integer> surplus = new TreeMap<>();
        released.resume(snapshot, backend, parallelism).forEach(line -> surplus.merge(line, 1, Integer::sum));
        released.expectedResults().forEach(line -> surplus.merge(line, -1, Integer::sum));
        surplus.values().removeIf(count -> count == 0);
        assertThat(released.expectedResults()).hasSizeGreaterThan(1000);
        assertThat(surplus).as("lines too many, or too few").isEmpty();
    }

    /**
     * The savepoint of {@link SavedJob} was taken at parallelism 2, with every source part-way through, requests unanswered
     * and windows open. The sink's files are as a crash before the commit leaves them: some wait for it, and the others
     * have a torn line too many.
     */
    @ParameterizedTest
    @CsvSource({"hashmap, 2", "hashmap, 1", "rocksdb, 3"})
    void theJobGoesOnAndGivesEachResultOnce(String backend, int parallelism, @TempDir Path temp) throws Exception {
        Path folder = asLongAsThePlaceholder(temp);
        Path kept =
                Path.of(requireNonNull(getClass().getResource("/savepoint-1")).toURI());
        Path savepoint = Files.createDirectories(folder.resolve("savepoint"));
        relocate(kept, PLACEHOLDER, savepoint, folder.toString());
        SavedJob.writeInput(folder);
        Path out = Files.createDirectory(folder.resolve("out"));
        for (Path part : filesIn(kept.resolve("out"))) {
            Files.copy(part, out.resolve("." + part.getFileName() + ".inprogress"));
        }

        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(
                Map.of("execution.state-recovery.path", savepoint.toString(), "state.backend.type", backend)));
        SavedJob.define(
                env.setParallelism(parallelism),
                folder,
                number -> true,
                (number, result) -> result.complete(List.of("answer " + number)));
        assertThat(env.checkRestore(savepoint.toString()).canRestore()).isTrue();
        env.execute();

        List<String> lines = new ArrayList<>();
        for (Path part : filesIn(out)) {
            assertThat(part.getFileName().toString()).startsWith("part-");
            lines.addAll(Files.readAllLines(part));
        }
        assertThat(lines).containsExactlyInAnyOrderElementsOf(SavedJob.expectedOutput());
    }

    static Path asLongAsThePlaceholder(Path parent) {
        return parent.resolve(
                "j".repeat(PLACEHOLDER.length() - parent.toString().length() - 1));
    }

    /**
     * Copies a savepoint, with one folder in place of another of the same length. So nothing else changes but the checksums
     * of the blocks and of the metadata.
     */
    static void relocate(Path savepoint, String before, Path copy, String after) throws IOException {
        byte[] state = Files.readAllBytes(savepoint.resolve("state"));
        byte[] moved = new String(state, ISO_8859_1).replace(before, after).getBytes(ISO_8859_1);
        ByteBuffer metadata = ByteBuffer.wrap(Files.readAllBytes(savepoint.resolve("_metadata")));
        for (Manifest.OperatorEntry operator :
                StoredCheckpoint.read(savepoint).manifest().operators()) {
            for (Manifest.SubtaskEntry subtask : operator.subtasks()) {
                for (Manifest.Block block : subtask.blocks()) {
                    replace(metadata, block.checksum(), checksum(moved, (int) block.position(), block.length()));
                }
            }
        }
        int end = metadata.capacity() - Integer.BYTES;
        metadata.putInt(end, checksum(metadata.array(), 0, end));
        Files.write(copy.resolve("state"), moved);
        Files.write(copy.resolve("_metadata"), metadata.array());
    }

    private static void replace(ByteBuffer metadata, int before, int after) {
        for (int at = 0; at <= metadata.capacity() - Integer.BYTES; at++) {
            if (metadata.getInt(at) == before) {
                metadata.putInt(at, after);
            }
        }
    }

    private static int checksum(byte[] bytes, int start, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, start, length);
        return (int) checksum.getValue();
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
