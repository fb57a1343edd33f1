package dev.headrace.datastream.runtime.storage;

import static dev.headrace.datastream.spi.snapshot.ListPart.Distribution.SPLIT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.FilesPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.datastream.spi.snapshot.StoredFilesPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes checkpoints with every kind of part, and checks them. */
final class SampleCheckpoints {
    static final StreamGraph GRAPH = Samples.graph(1, 4);

    private final Path root;
    private final int groupBytes;
    private int generation;

    SampleCheckpoints(Path root, int groupBytes) {
        this.root = root;
        this.groupBytes = groupBytes;
    }

    /** The file that does not change is another one from now on. */
    void compact() {
        generation++;
    }

    static SnapshotRequest next(CheckpointStore store) {
        return new SnapshotRequest(store.nextId(), 7, false);
    }

    StoredCheckpoint checkpoint(CheckpointStore store) throws IOException {
        SnapshotRequest request = next(store);
        return fill(store.begin(GRAPH, request, null), request.checkpointId());
    }

    /** The state tells the checkpoint's id, so a restore can be checked against it. */
    StoredCheckpoint fill(PendingCheckpoint pending, long id) throws IOException {
        Path local = Files.createTempDirectory(root, "local");
        List<FilesPart.LocalFile> files = List.of(
                new FilesPart.LocalFile(
                        "old", Files.writeString(local.resolve("old"), "for ever"), "old-" + generation),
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

    void assertWhole(StoredCheckpoint checkpoint) throws IOException {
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
}
