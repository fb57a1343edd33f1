package dev.headrace.datastream.runtime.storage;

import static dev.headrace.datastream.spi.snapshot.ListPart.Distribution.SPLIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.FilesPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.snapshot.StoredFilesPart;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CheckpointStoreTest {
    private static final StreamGraph GRAPH = Samples.graph(1, 4);

    @TempDir
    Path root;

    private int groupBytes = 100;

    private CheckpointStore open(String directory) throws IOException {
        return CheckpointStore.open("job", root.resolve(directory), 1, root);
    }

    private static SnapshotRequest next(CheckpointStore store) {
        return new SnapshotRequest(store.nextId(), 7, false);
    }

    private StoredCheckpoint checkpoint(CheckpointStore store) throws IOException {
        SnapshotRequest request = next(store);
        return fill(store.begin(GRAPH, request, null), request.checkpointId());
    }

    /** The state tells the checkpoint's id, so a restore can be checked against it. */
    private StoredCheckpoint fill(PendingCheckpoint pending, long id) throws IOException {
        Path local = Files.createTempDirectory(root, "local");
        List<FilesPart.LocalFile> files = List.of(
                new FilesPart.LocalFile("old", Files.writeString(local.resolve("old"), "for ever"), "old-1"),
                new FilesPart.LocalFile("now", Files.writeString(local.resolve("now"), "at " + id), null));
        pending.write(
                GRAPH.nodes().get(0),
                0,
                new OperatorSnapshot(
                        List.of(Samples.list("id", SPLIT, List.of("id " + id))),
                        List.of(Samples.keyed(new int[] {0, 1, 3}, id, groupBytes)),
                        new FilesPart("test", List.of(), new byte[0], files),
                        () -> {}));
        return pending.publish();
    }

    private void assertWhole(StoredCheckpoint checkpoint) throws IOException {
        long id = checkpoint.id();
        RestoredState state =
                RestorePlan.of(checkpoint, GRAPH, false).stateOf(GRAPH.nodes().get(0), 0);
        assertThat(Samples.texts(state.lists(), "id")).containsExactly("id " + id);
        List<Integer> groups = new ArrayList<>();
        state.keyed().get(0).read((group, entries, bytes) -> {
            groups.add(group);
            assertThat(bytes.readAllBytes()).isEqualTo(Samples.bytes(id + group, groupBytes));
        });
        assertThat(groups).containsExactly(0, 1, 3);
        Path local = Files.createTempDirectory(root, "restored");
        for (StoredFilesPart.StoredFile file : state.files().get(0).files()) {
            file.copyTo(local.resolve(file.name()));
        }
        assertThat(local.resolve("old")).hasContent("for ever");
        assertThat(local.resolve("now")).hasContent("at " + id);
    }

    private static List<String> names(Path folder) throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.map(path -> path.getFileName().toString()).toList();
        }
    }

    @ParameterizedTest
    @EnumSource(names = "STALL", mode = EnumSource.Mode.EXCLUDE)
    void aFaultAtAnyStepLeavesAWholeCheckpointNoOlderThanTheLastConfirmed(FaultyDisk.Fault fault) throws IOException {
        groupBytes = 200_000;
        for (int step = 0; ; step++) {
            Path savepoints = Files.createDirectory(root.resolve("savepoints" + step));
            long confirmed = 0;
            try (FaultyDisk disk = new FaultyDisk(fault, step)) {
                try (CheckpointStore store = open("run" + step)) {
                    confirmed = checkpoint(store).id();
                    confirmed = checkpoint(store).id();
                    confirmed = fill(store.beginSavepoint(savepoints, GRAPH, next(store), null), 3)
                            .id();
                } catch (IOException e) {
                    assertThat(e)
                            .hasMessageContaining(root.toString())
                            .hasMessageMatching(".*(No space left|Input/output error).*");
                }
                if (!disk.hasFailed()) {
                    assertThat(disk.steps()).contains("create", "write", "sync", "rename", "copy", "delete");
                    return;
                }
            }
            assertRecovers("run" + step, confirmed);
            for (String name : names(savepoints)) {
                if (!name.startsWith(".")) {
                    assertWhole(StoredCheckpoint.read(savepoints.resolve(name)));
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
                assertWhole(latest);
            }
            StoredCheckpoint next = checkpoint(store);
            assertThat(names(next.path().getParent())).containsExactlyInAnyOrder("lock", "chk-" + next.id());
            assertThat(healthy.hasFailed()).isFalse();
        }
    }

    @Test
    void anyChangedOrMissingByteIsAnErrorThatNamesTheFileAndTheChoices() throws IOException {
        try (CheckpointStore store = open("checkpoints")) {
            Path folder = checkpoint(store).path();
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
            assertWhole(store.latest());
        }
    }

    private static void assertDamaged(CheckpointStore store, Path file) {
        assertThatThrownBy(() -> RestorePlan.of(store.latest(), GRAPH, false))
                .hasMessageContainingAll(file.toString(), "intact copy", "delete the folder");
    }

    @Test
    void aNewerFormatIsNotCalledDamage() throws IOException {
        try (CheckpointStore store = open("checkpoints")) {
            Path file = checkpoint(store).path().resolve("_metadata");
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
            checkpoint(store);
            folder = checkpoint(store).path().getParent();
            store.markFinished();
        }
        assertThat(names(folder)).containsExactlyInAnyOrder("lock", "finished-2");
        try (CheckpointStore store = open("checkpoints")) {
            assertThat(store.latest()).isNull();
            assertThat(checkpoint(store).id()).isEqualTo(3);
            assertWhole(store.latest());
        }
    }

    @Test
    void aSecondJobOfTheSameNameIsRefusedAndOtherNamesAreNot() throws IOException {
        try (CheckpointStore store = open("checkpoints")) {
            assertThatThrownBy(() -> open("checkpoints")).hasMessageContaining("\"job\" is running already");
            for (String name : List.of("Job", "../job", "job/", "", "…".repeat(500))) {
                CheckpointStore.open(name, root.resolve("checkpoints"), 1, root).close();
            }
            assertThat(names(root.resolve("checkpoints"))).hasSize(6);
            assertWhole(checkpoint(store));
        }
        open("checkpoints").close();
    }

    @Test
    void filesThatDoNotChangeAreStoredOnce() throws IOException {
        try (CheckpointStore store = CheckpointStore.open("job", root.resolve("checkpoints"), 2, root)) {
            Path first = checkpoint(store).path();
            Path second = checkpoint(store).path();
            assertThat(Files.isSameFile(first.resolve("file-0"), second.resolve("file-0")))
                    .isTrue();
            checkpoint(store);
            assertThat(first).doesNotExist();
            assertWhole(StoredCheckpoint.read(second.resolve("_metadata")));
        }
    }

    @Test
    void withNoDirectoryOnlyTheSavepointOutlivesTheStore() throws IOException {
        Path temp = Files.createDirectory(root.resolve("temp"));
        StoredCheckpoint savepoint;
        try (CheckpointStore store = CheckpointStore.open("job", null, 1, temp)) {
            savepoint = fill(store.beginSavepoint(root.resolve("a/b"), GRAPH, next(store), null), 1);
            assertWhole(store.latest());
        }
        assertThat(temp).isEmptyDirectory();
        assertWhole(StoredCheckpoint.read(Files.move(savepoint.path(), root.resolve("moved"))));
        assertThatThrownBy(() -> StoredCheckpoint.read(root.resolve("a"))).hasMessageContaining("no checkpoint");
    }
}
