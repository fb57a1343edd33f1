package dev.headrace.datastream.runtime.storage;

import static dev.headrace.datastream.runtime.storage.SampleCheckpoints.GRAPH;
import static dev.headrace.datastream.runtime.storage.SampleCheckpoints.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.conformance.MemoryStore;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that was only paused when its lock was deleted, and goes on after another has taken its folder. */
class DisplacedRunTest {
    @AutoClose
    private final MemoryStore bucket = Buckets.inMemory();

    @TempDir
    Path root;

    private SampleCheckpoints samples;
    private StoragePath directory;

    @BeforeEach
    void makeSamples() throws IOException {
        samples = new SampleCheckpoints(root, 100);
        directory = StoragePath.parse(bucket.location("kept"), new Configuration());
    }

    private CheckpointStore open() throws IOException {
        return CheckpointStore.open("job", directory, 1, root);
    }

    private CheckpointStore displace(CheckpointStore paused) throws IOException {
        paused.folder().resolve("lock").delete();
        return open();
    }

    @Test
    void itNeitherReplacesNorDeletesWhatTheOtherWrites() throws IOException {
        CheckpointStore paused = open();
        samples.checkpoint(paused);
        PendingCheckpoint late = paused.begin(GRAPH, next(paused), null);
        try (CheckpointStore store = displace(paused)) {
            store.latest();
            samples.checkpoint(store);
            SnapshotRequest request = next(store);
            PendingCheckpoint pending = store.begin(GRAPH, request, null);

            assertThatThrownBy(() -> samples.fill(late, 99)).hasMessageContaining("another run");
            assertThatThrownBy(paused::latest).hasMessageContaining("another run");
            assertThatThrownBy(() -> samples.checkpoint(paused)).hasMessageContaining("another run");
            assertThatThrownBy(paused::markFinished).hasMessageContaining("another run");
            paused.close();

            samples.assertWhole(store.latest());
            samples.assertWhole(samples.fill(pending, request.checkpointId()));
            assertThatThrownBy(this::open).hasMessageContaining("running already");
        }
    }

    @Test
    void whatItAddsDoesNotKeepTheOtherFromRestarting() throws IOException {
        CheckpointStore paused = open();
        samples.checkpoint(paused);
        PendingCheckpoint late = paused.begin(GRAPH, next(paused), null);
        try (CheckpointStore store = displace(paused)) {
            assertThatThrownBy(() -> samples.fill(late, 2)).hasMessageContaining("another run");
            assertThat(store.latest().id()).isEqualTo(1);
        }
    }

    @Test
    void itDoesNotCommitOnACheckpointThatTheOtherHasNotSeen() throws IOException {
        CheckpointStore paused = open();
        bucket.intercept((operation, key, effect) -> {
            if (operation.equals("put") && key.endsWith("_metadata")) {
                displace(paused).close();
            }
            effect.run();
        });
        assertThatThrownBy(() -> samples.checkpoint(paused)).hasMessageContaining("another run");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onADiskItStopsOnlyOnceThereIsAnotherLock(boolean anotherHasCome) throws IOException {
        directory = StoragePath.of(root.resolve("kept"));
        try (CheckpointStore paused = open()) {
            StoragePath lock = paused.folder().resolve("lock");
            lock.delete();
            if (anotherHasCome) {
                lock.putIfAbsent();
                assertThatThrownBy(() -> samples.checkpoint(paused)).hasMessageContaining("another run");
            } else {
                samples.assertWhole(samples.checkpoint(paused));
            }
        }
    }
}
