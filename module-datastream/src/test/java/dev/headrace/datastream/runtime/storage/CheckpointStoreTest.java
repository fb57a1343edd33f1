package dev.headrace.datastream.runtime.storage;

import static dev.headrace.datastream.runtime.storage.SampleCheckpoints.GRAPH;
import static dev.headrace.datastream.runtime.storage.SampleCheckpoints.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CheckpointStoreTest {
    @TempDir
    Path root;

    private SampleCheckpoints samples;

    @BeforeEach
    void makeSamples() {
        samples = new SampleCheckpoints(root, 100);
    }

    private StoragePath path(String name) {
        return StoragePath.of(root.resolve(name));
    }

    private CheckpointStore open(String directory) throws IOException {
        return CheckpointStore.open("job", path(directory), 1, root);
    }

    private static List<String> names(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.map(path -> path.getFileName().toString()).toList();
        }
    }

    @ParameterizedTest
    @EnumSource(names = "STALL", mode = EnumSource.Mode.EXCLUDE)
    void aFaultAtAnyStepLeavesAWholeCheckpointNoOlderThanTheLastConfirmed(FaultyDisk.Fault fault) throws IOException {
        samples = new SampleCheckpoints(root, 200_000);
        for (int step = 0; ; step++) {
            Path savepoints = Files.createDirectory(root.resolve("savepoints" + step));
            long confirmed = 0;
            try (FaultyDisk disk = new FaultyDisk(fault, step)) {
                try (CheckpointStore store = open("run" + step)) {
                    confirmed = samples.checkpoint(store).id();
                    confirmed = samples.checkpoint(store).id();
                    confirmed = samples.fill(store.begin(GRAPH, next(store), null, StoragePath.of(savepoints)), 3)
                            .id();
                } catch (IOException e) {
                    assertThat(e)
                            .hasMessageContaining(root.toString())
                            .hasMessageMatching(".*(No space left|Input/output error).*");
                }
                if (!disk.hasFailed()) {
                    assertThat(disk.steps()).contains("create", "write", "sync", "name", "delete");
                    return;
                }
            }
            assertRecovers("run" + step, confirmed);
            for (String name : names(savepoints)) {
                if (Files.exists(savepoints.resolve(name).resolve("_metadata"))) {
                    samples.assertWhole(StoredCheckpoint.read(savepoints.resolve(name)));
                }
            }
        }
    }

    private void assertRecovers(String directory, long confirmed) throws IOException {
        try (FaultyDisk healthy = new FaultyDisk(FaultyDisk.Fault.IO_ERROR, Integer.MAX_VALUE);
                CheckpointStore store = open(directory)) {
            StoredCheckpoint latest = store.latest();
            assertThat(latest == null ? 0 : latest.id()).isBetween(confirmed, confirmed + 1);
            if (latest != null) {
                samples.assertWhole(latest);
            }
            StoredCheckpoint next = samples.checkpoint(store);
            assertThat(names(next.path().file().getParent())).containsExactlyInAnyOrder("lock", "chk-" + next.id());
            assertThat(healthy.hasFailed()).isFalse();
        }
    }

    @Test
    void anyChangedOrMissingByteIsAnErrorThatNamesTheFileAndTheChoices() throws IOException {
        try (CheckpointStore store = open("checkpoints")) {
            Path folder = samples.checkpoint(store).path().file();
            for (String name : names(folder)) {
                Path file = folder.resolve(name);
                byte[] intact = Files.readAllBytes(file);
                // Nothing depends on the data file's own magic number and version.
                for (int at = name.equals("state") ? 8 : 0; at < intact.length; at += 3) {
                    byte[] changed = intact.clone();
                    changed[at] ^= 0x10;
                    assertDamaged(store, Files.write(file, changed));
                    assertDamaged(store, Files.write(file, Arrays.copyOf(intact, at)));
                }
                Files.delete(file);
                assertDamaged(store, file);
                Files.write(file, intact);
            }
            samples.assertWhole(store.latest());
        }
    }

    private static void assertDamaged(CheckpointStore store, Path file) {
        assertThatThrownBy(() -> RestorePlan.of(store.latest(), GRAPH, false))
                .hasMessageContainingAll(file.toString(), "intact copy", "delete the folder");
    }

    @Test
    void aNewerFormatIsNotCalledDamage() throws IOException {
        try (CheckpointStore store = open("checkpoints")) {
            Path file = samples.checkpoint(store).path().file().resolve("_metadata");
            ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).putInt(4, 99);
            int end = bytes.capacity() - 4;
            Files.write(
                    file, bytes.putInt(end, Checksums.of(bytes.array(), end)).array());
            assertThatThrownBy(store::latest).hasMessageContainingAll("format version 99", "newer");
        }
    }

    @Test
    void aFinishedJobStartsAfreshWithRisingIds() throws IOException {
        Path folder;
        try (CheckpointStore store = open("checkpoints")) {
            samples.checkpoint(store);
            folder = samples.checkpoint(store).path().file().getParent();
            store.markFinished();
        }
        assertThat(names(folder)).containsExactlyInAnyOrder("lock", "finished-2");
        try (CheckpointStore store = open("checkpoints")) {
            assertThat(store.latest()).isNull();
            assertThat(samples.checkpoint(store).id()).isEqualTo(3);
            samples.assertWhole(store.latest());
        }
    }

    @Test
    void theFoldersOfRelease1AreUnderstood() throws IOException {
        Path folder = root.resolve("checkpoints").resolve(JobFolder.nameFor("job"));
        Files.createDirectories(folder.resolve("finished-12"));
        Files.createFile(Files.createDirectory(folder.resolve(".scrap-13-0")).resolve("state"));
        try (CheckpointStore store = open("checkpoints")) {
            assertThat(store.latest()).isNull();
            assertThat(samples.checkpoint(store).id()).isEqualTo(13);
            store.markFinished();
        }
        assertThat(names(folder)).containsExactlyInAnyOrder("lock", "finished-13");
    }

    @Test
    void whatAWriterAddsToACheckpointThatWasGivenUpDoesNotCount() throws IOException {
        try (CheckpointStore store = open("checkpoints")) {
            Path folder = samples.checkpoint(store).path().file().getParent();
            store.begin(GRAPH, next(store), null).abort();
            store.begin(GRAPH, next(store), null).abort();
            Files.createFile(folder.resolve("chk-2/file-0"));
            assertThat(store.latest().id()).isEqualTo(1);
            assertThatThrownBy(() -> StoredCheckpoint.read(folder.resolve("chk-2")))
                    .hasMessageContaining("no checkpoint");
            samples.checkpoint(store);
            assertThat(names(folder)).containsExactlyInAnyOrder("lock", "chk-4");
        }
    }

    @Test
    void aSecondJobOfTheSameNameIsRefusedAndOtherNamesAreNot() throws IOException {
        try (CheckpointStore store = open("checkpoints")) {
            assertThatThrownBy(() -> open("checkpoints")).hasMessageContaining("\"job\" is running already");
            for (String name : List.of("Job", "../job", "job/", "", "…".repeat(500))) {
                CheckpointStore.open(name, path("checkpoints"), 1, root).close();
            }
            assertThat(names(root.resolve("checkpoints"))).hasSize(6);
            samples.assertWhole(samples.checkpoint(store));
        }
        open("checkpoints").close();
    }

    @Test
    void filesThatDoNotChangeAreStoredOnceAndEachCheckpointCanMoveAlone() throws IOException {
        try (CheckpointStore store = CheckpointStore.open("job", path("checkpoints"), 2, root)) {
            Path first = samples.checkpoint(store).path().file();
            Path second = samples.checkpoint(store).path().file();
            assertThat(Files.isSameFile(first.resolve("file-0"), second.resolve("file-0")))
                    .isTrue();
            samples.checkpoint(store);
            assertThat(first).doesNotExist();
            samples.assertWhole(StoredCheckpoint.read(
                    Files.move(second, root.resolve("moved")).resolve("_metadata")));
        }
    }

    @Test
    void withNoDirectoryOnlyTheSavepointOutlivesTheStore() throws IOException {
        Path temp = Files.createDirectory(root.resolve("temp"));
        StoredCheckpoint savepoint;
        try (CheckpointStore store = CheckpointStore.open("job", null, 1, temp)) {
            savepoint = samples.fill(
                    store.begin(GRAPH, next(store), null, path("a/b").makeWritable()), 1);
            samples.assertWhole(store.latest());
        }
        assertThat(temp).isEmptyDirectory();
        samples.assertWhole(StoredCheckpoint.read(Files.move(savepoint.path().file(), root.resolve("moved"))));
        assertThatThrownBy(() -> StoredCheckpoint.read(root.resolve("a"))).hasMessageContaining("no checkpoint");
    }
}
