package dev.headrace.files.sink;

import static dev.headrace.files.Outputs.committed;
import static dev.headrace.files.Outputs.files;
import static dev.headrace.files.Outputs.hidden;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headrace.datastream.connector.ProcessingTimeService;
import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.connector.WriterInitContext;
import dev.headrace.datastream.job.JobID;
import dev.headrace.datastream.job.JobInfo;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.types.TypeInformation;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ScheduledFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writers driven step by step, to crash them between any two. A record's first letter is its bucket. */
class RecoveryTest {
    // Large enough to reach the disk at once.
    private static final String LOST = "a".repeat(100_000);

    @TempDir
    Path folder;

    @Test
    void aRestoreKeepsExactlyWhatTheCheckpointCovers() throws IOException {
        PartWriter<String> writer = start("job", OptionalLong.empty(), List.of(), "a1");
        List<WriterState> state = writer.snapshotState(1);
        write(writer, LOST, "b1");
        writer.snapshotState(2);
        crash(writer);

        start("job", OptionalLong.of(1), state).close();
        start("job", OptionalLong.of(1), state).close();

        assertThat(committed(folder)).containsExactly("a1");
        assertThat(hidden(folder)).isEmpty();
    }

    @Test
    void whatNoCheckpointCanNeedIsRemoved() throws IOException {
        PartWriter<String> otherJob = start("other", OptionalLong.empty(), List.of(), LOST);
        crash(otherJob);
        PartWriter<String> inFirstCheckpoint = start("job", OptionalLong.empty(), List.of(), "b1");
        inFirstCheckpoint.snapshotState(1);
        crash(inFirstCheckpoint);

        start("job", OptionalLong.empty(), List.of()).close();

        assertThat(files(folder)).isEmpty();
    }

    @Test
    void theFilesOfLiveAndResumableJobsAreLeftAlone() throws IOException {
        PartWriter<String> stopped = start("job", OptionalLong.empty(), List.of(), "a1");
        List<WriterState> savepoint = stopped.snapshotState(1);
        stopped.notifyCheckpointComplete(1);
        stopped.close();
        PartWriter<String> crashed = start("other", OptionalLong.empty(), List.of(), "b1");
        List<WriterState> checkpoint = crashed.snapshotState(1);
        crash(crashed);

        try (PartWriter<String> live = start("job", OptionalLong.empty(), List.of(), "c1")) {
            start("job", OptionalLong.empty(), List.of()).close();
            finish(live);
        }
        start("job", OptionalLong.of(1), savepoint).close();
        start("other", OptionalLong.of(1), checkpoint).close();

        assertThat(committed(folder)).containsExactly("a1", "b1", "c1");
        assertThat(hidden(folder)).isEmpty();
    }

    @Test
    void anOldSavepointChangesNothingThatIsCommitted() throws IOException {
        List<WriterState> savepoint;
        try (PartWriter<String> writer = start("job", OptionalLong.empty(), List.of(), "a1")) {
            savepoint = writer.snapshotState(1);
            assertThatThrownBy(() -> start("job", OptionalLong.of(1), savepoint))
                    .hasMessageContaining("still being written");
            write(writer, "a2");
            finish(writer);
        }

        try (PartWriter<String> again = start("job", OptionalLong.of(1), savepoint, "a3")) {
            finish(again);
        }

        assertThat(committed(folder)).containsExactlyInAnyOrder("a1", "a2", "a3");
    }

    @Test
    void aStagedFileThatIsShortIsAnError() throws IOException {
        PartWriter<String> writer = start("job", OptionalLong.empty(), List.of(), "a1");
        List<WriterState> state = writer.snapshotState(1);
        crash(writer);
        Path staged = state.get(0).unfinished().get(0).hidden();

        Files.writeString(staged, "a");
        assertThatThrownBy(() -> start("job", OptionalLong.of(1), state)).hasMessageContaining("1 bytes of the 3");
    }

    @Test
    void aFileThatIsRemovedBeforeItsCommitIsAnError() throws IOException {
        try (PartWriter<String> writer = start("job", OptionalLong.empty(), List.of(), "a1")) {
            writer.flush(true);
            StagedFile staged = writer.prepareCommit().iterator().next();
            Files.delete(staged.hidden());

            assertThatThrownBy(staged::commit).hasMessageContaining("records are lost");
        }
    }

    @Test
    void aConsumerMayTakeCommittedFilesAwayBeforeARestore() throws IOException {
        PartWriter<String> writer = start("job", OptionalLong.empty(), List.of(), "a1");
        writer.flush(true);
        StagedFile pending = writer.prepareCommit().iterator().next();
        write(writer, "b1");
        List<WriterState> state = writer.snapshotState(1);
        pending.commit();
        crash(writer);
        start("job", OptionalLong.of(1), state).close();
        assertThat(committed(folder)).containsExactly("a1", "b1");
        for (Path file : files(folder)) {
            Files.delete(file);
            Files.delete(file.getParent());
        }

        StagedFile.commitAll(List.of(stored(new StoredForms(folder).stagedFile, pending)));
        try (PartWriter<String> again = start("job", OptionalLong.of(1), state, "c1")) {
            finish(again);
        }

        assertThat(committed(folder)).containsExactly("c1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRestoreFailsWhileTheFolderIsMovedOrUnmounted(boolean emptyMountPoint, @TempDir Path elsewhere)
            throws IOException {
        PartWriter<String> writer = start("job", OptionalLong.empty(), List.of(), "a1");
        List<WriterState> state = writer.snapshotState(1);
        writer.close();
        Path moved = Files.move(folder, elsewhere.resolve("moved"));
        if (emptyMountPoint) {
            Files.createDirectory(folder);
        }

        assertThatThrownBy(() -> start("job", OptionalLong.of(1), state))
                .hasMessageContaining(folder + " has been moved, unmounted or replaced");
        Files.delete(folder);
        Files.move(moved, folder);
        start("job", OptionalLong.of(1), state).close();
        assertThat(committed(folder)).containsExactly("a1");
    }

    /** A move to another disk deletes the folder, and the one that the writer makes in its place may get its inode. */
    @Test
    void aRestoreFailsInANewFolderWithTheOldInode() throws IOException {
        assumeTrue(Files.getFileStore(folder).supportsFileAttributeView(UserDefinedFileAttributeView.class));
        PartWriter<String> writer = start("job", OptionalLong.empty(), List.of(), "a1");
        List<WriterState> state = writer.snapshotState(1);
        writer.close();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThatThrownBy(() -> start("job", OptionalLong.of(1), state))
                    .hasMessageContaining(folder + " has been moved, unmounted or replaced");
        }
    }

    private static <E> E stored(SimpleVersionedSerializer<E> form, E value) throws IOException {
        return form.deserialize(form.getVersion(), form.serialize(value));
    }

    private PartWriter<String> start(String job, OptionalLong restored, List<WriterState> state, String... records)
            throws IOException {
        List<WriterState> read = new ArrayList<>();
        for (WriterState one : state) {
            read.add(stored(new StoredForms(folder).writerState, one));
        }
        PartWriter<String> writer =
                (PartWriter<String>) FileSink.forRowFormat(folder, new SimpleStringEncoder<String>())
                        .withBucketAssigner((record, context) -> record.substring(0, 1))
                        .build()
                        .restoreWriter(new Surroundings(job, restored), read);
        write(writer, records);
        return writer;
    }

    private static void write(PartWriter<String> writer, String... records) throws IOException {
        for (String record : records) {
            writer.write(record, null);
        }
    }

    private static void finish(PartWriter<String> writer) throws IOException {
        writer.flush(true);
        for (StagedFile file : writer.prepareCommit()) {
            file.commit();
        }
    }

    /** Frees the lock, as the end of a process does, and undoes the tidying that closing does besides. */
    private void crash(PartWriter<String> writer) throws IOException {
        Map<Path, byte[]> image = new HashMap<>();
        for (Path file : files(folder)) {
            image.put(file, Files.readAllBytes(file));
        }
        writer.close();
        for (Map.Entry<Path, byte[]> file : image.entrySet()) {
            Files.write(file.getKey(), file.getValue());
        }
    }

    private record Surroundings(String getJobName, OptionalLong getRestoredCheckpointId)
            implements WriterInitContext, JobInfo, ProcessingTimeService {
        @Override
        public JobInfo getJobInfo() {
            return this;
        }

        @Override
        public ProcessingTimeService getProcessingTimeService() {
            return this;
        }

        @Override
        public boolean isCheckpointingEnabled() {
            return true;
        }

        @Override
        public boolean isObjectReuseEnabled() {
            return false;
        }

        @Override
        public void requestCommit() {}

        @Override
        public long getCurrentProcessingTime() {
            return 0;
        }

        @Override
        public ScheduledFuture<?> registerTimer(long time, ProcessingTimeCallback callback) {
            return null;
        }

        @Override
        public JobID getJobId() {
            throw new UnsupportedOperationException();
        }

        @Override
        public TaskInfo getTaskInfo() {
            throw new UnsupportedOperationException();
        }

        @Override
        public <T> TypeSerializer<T> createSerializer(TypeInformation<T> type) {
            throw new UnsupportedOperationException();
        }
    }
}
