package dev.headrace.datastream.runtime.storage;

import static dev.headrace.datastream.runtime.storage.SampleCheckpoints.GRAPH;
import static dev.headrace.datastream.runtime.storage.SampleCheckpoints.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.conformance.MemoryStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checkpoints in a store that cannot link, where they share the files that do not change. */
class SharedFilesTest {
    private static final String JOB = "kept/" + JobFolder.nameFor("job") + "/";

    @AutoClose
    private final MemoryStore bucket = Buckets.inMemory();

    @TempDir
    Path root;

    private SampleCheckpoints samples;

    @BeforeEach
    void makeSamples() {
        samples = new SampleCheckpoints(root, 100);
    }

    private StoragePath path(String key) throws IOException {
        return StoragePath.parse(bucket.location(key), new Configuration());
    }

    private CheckpointStore open(int retained) throws IOException {
        return CheckpointStore.open("job", path("kept/"), retained, root);
    }

    private List<String> below(String folder) {
        return bucket.list(folder).stream()
                .map(key -> key.substring(folder.length()))
                .toList();
    }

    @Test
    void aFileIsStoredOnceAndGoesWithTheLastCheckpointThatNeedsIt() throws IOException {
        List<String> uploads = new ArrayList<>();
        bucket.intercept((operation, key, effect) -> {
            if (operation.equals("finish") && key.contains("/shared/")) {
                uploads.add(key);
            }
            effect.run();
        });
        try (CheckpointStore store = open(2)) {
            samples.checkpoint(store);
            samples.checkpoint(store);
        }
        try (CheckpointStore store = open(2)) {
            store.latest();
            StoredCheckpoint third = samples.checkpoint(store);
            assertThat(uploads).hasSize(1);

            samples.compact();
            samples.checkpoint(store);
            assertThat(below(JOB + "shared/")).containsExactlyInAnyOrder("file-1-0", "file-4-0");
            samples.assertWhole(StoredCheckpoint.read(path(JOB + "chk-" + third.id() + "/_metadata")));
            samples.assertWhole(samples.checkpoint(store));
            assertThat(below(JOB + "shared/")).containsExactly("file-4-0");
            store.markFinished();
        }
        assertThat(below(JOB)).containsExactly("finished-5");
    }

    @Test
    void aSharedFileThatIsLostIsNamedAndStoredAgain() throws IOException {
        try (CheckpointStore store = open(1)) {
            samples.checkpoint(store);
            StoredCheckpoint second = samples.checkpoint(store);
            bucket.objects().remove(JOB + "shared/file-1-0");
            assertThatThrownBy(second::verify)
                    .hasMessageContainingAll("shared/file-1-0 is missing", "delete the folder " + second.path());
            samples.assertWhole(samples.checkpoint(store));
        }
    }

    @Test
    void whatAStalledWriterAddsAfterALaterCheckpointIsNotRetained() throws IOException {
        try (CheckpointStore store = open(3)) {
            store.begin(GRAPH, next(store), null).abort();
            samples.checkpoint(store);
            bucket.objects().put(JOB + "chk-1/file-0", new byte[1]);
            bucket.objects().put(JOB + "shared/file-1-1", new byte[1]);
            samples.checkpoint(store);
            assertThat(below(JOB + "chk-1/")).isEmpty();
            assertThat(below(JOB + "shared/")).containsExactly("file-2-0");
        }
    }

    @Test
    void aSavepointNeedsNothingOutsideItsFolderAndMayMoveToADisk() throws IOException {
        StoredCheckpoint savepoint;
        try (CheckpointStore store = open(1)) {
            samples.checkpoint(store);
            savepoint = samples.fill(store.begin(GRAPH, next(store), null, path("saved")), 2);
            store.markFinished();
        }
        assertThat(savepoint.path().toString()).startsWith(bucket.location("saved/savepoint-2-"));
        Path moved = Files.createDirectory(root.resolve("moved"));
        for (String key : bucket.list("saved/")) {
            Files.write(
                    moved.resolve(key.substring(key.lastIndexOf('/') + 1)),
                    bucket.objects().remove(key));
        }
        samples.assertWhole(StoredCheckpoint.read(moved));
    }

    @Test
    void aSecondRunIsRefusedAndAManifestIsNeverReplaced() throws IOException {
        try (CheckpointStore store = open(1)) {
            assertThatThrownBy(() -> open(1)).hasMessageContainingAll("running already", bucket.location(JOB + "lock"));
            bucket.objects().put(JOB + "chk-1/_metadata", new byte[] {7});
            assertThatThrownBy(() -> samples.checkpoint(store)).hasMessageContaining("another run has written");
            assertThat(bucket.objects().get(JOB + "chk-1/_metadata")).containsExactly(7);
        }
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void aFaultAtAnyRequestLeavesAWholeCheckpointAndNoWaste(boolean takesEffect, boolean kills) throws IOException {
        for (int failing = 0; ; failing++) {
            bucket.objects().clear();
            AtomicInteger untilFault = new AtomicInteger(failing + 1);
            bucket.intercept((operation, key, effect) -> {
                int left = untilFault.decrementAndGet();
                boolean fails = left == 0 || (kills && left < 0);
                if (!fails || (left == 0 && takesEffect)) {
                    effect.run();
                }
                if (fails) {
                    throw new IOException("503");
                }
            });
            long confirmed = 0;
            try (CheckpointStore store = open(1)) {
                confirmed = samples.checkpoint(store).id();
                confirmed = samples.checkpoint(store).id();
                samples.compact();
                confirmed = samples.fill(store.begin(GRAPH, next(store), null, path("saved")), 3)
                        .id();
            } catch (IOException e) {
                assertThat(e).hasMessageContaining("503");
            }
            if (untilFault.get() > 0) {
                assertThat(failing).isGreaterThan(30);
                return;
            }
            bucket.intercept((operation, key, effect) -> effect.run());
            bucket.objects().remove(JOB + "lock");
            assertRecovers(confirmed);
        }
    }

    private void assertRecovers(long confirmed) throws IOException {
        for (String key : bucket.list("saved/")) {
            if (key.endsWith("_metadata")) {
                samples.assertWhole(StoredCheckpoint.read(path(key)));
            }
        }
        try (CheckpointStore store = open(1)) {
            StoredCheckpoint latest = store.latest();
            assertThat(latest == null ? 0 : latest.id()).isBetween(confirmed, confirmed + 1);
            if (latest != null) {
                samples.assertWhole(latest);
            }
            StoredCheckpoint next = samples.checkpoint(store);
            samples.assertWhole(next);
            // The lock, the manifest, the state and two files.
            assertThat(below(JOB)).hasSize(5);
        }
    }
}
