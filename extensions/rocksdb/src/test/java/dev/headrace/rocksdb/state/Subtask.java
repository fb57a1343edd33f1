package dev.headrace.rocksdb.state;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.config.CoreOptions;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.rich.TaskInfo;
import dev.headrace.datastream.runtime.core.Specializer;
import dev.headrace.datastream.runtime.snapshot.OperatorSnapshot;
import dev.headrace.datastream.runtime.snapshot.RestoredState;
import dev.headrace.datastream.runtime.snapshot.SnapshotRequest;
import dev.headrace.datastream.runtime.state.BackendContext;
import dev.headrace.datastream.runtime.state.StateBackend;
import dev.headrace.datastream.runtime.stepped.SteppedClock;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.MemorySize;
import dev.headrace.memory.WorkFolder;
import dev.headrace.rocksdb.engine.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.rocksdb.RocksIterator;

/** The back end of an operator's only subtask. Closing it checks that it has left no files and no memory behind. */
final class Subtask implements AutoCloseable, TaskInfo {
    final SteppedClock clock = new SteppedClock(0);
    final StateBackend backend;
    final int keyGroups;

    private final WorkFolder temp = WorkFolder.create(List.of(System.getProperty("java.io.tmpdir")));
    private final MemoryManager memory = MemoryManager.onHeap(32 << 20);

    Subtask(long cacheBytes, int keyGroups, RestoredState restored) throws IOException {
        this.keyGroups = keyGroups;
        ExecutionConfig config = new ExecutionConfig();
        config.configure(new Configuration()
                .set(CoreOptions.TMP_DIRS, temp.path().toString())
                .set(RocksDbProvider.CACHE_SIZE, new MemorySize(cacheBytes)));
        backend = new RocksDbProvider()
                .create(new BackendContext(
                        config,
                        clock.mailboxOf(0),
                        new Specializer("rocksdb test"),
                        this,
                        keyGroups,
                        () -> memory,
                        getClass().getClassLoader(),
                        restored));
    }

    Subtask(long cacheBytes) throws IOException {
        this(cacheBytes, 128, null);
    }

    OperatorSnapshot snapshot(boolean portable) throws IOException {
        return backend.snapshot(new SnapshotRequest(1, 0, portable));
    }

    RestoredState save(boolean portable) throws IOException {
        return Saved.of(snapshot(portable), keyGroups);
    }

    /** How many entries a checkpoint's database has, whether or not anything refers to them. */
    long entriesOnDisk() throws IOException {
        RestoredState saved = save(false);
        Database.Contents contents =
                folder -> new DatabaseFiles().restore(saved.files().get(0), folder);
        try (Database database = Database.open(List.of(temp.path().toString()), memory, 0, contents);
                RocksIterator cursor = database.rocks().newIterator()) {
            long count = 0;
            for (cursor.seekToFirst(); cursor.isValid(); cursor.next()) {
                count++;
            }
            return count;
        }
    }

    /** It may be too low while RocksDB is replacing files. */
    long bytesOfTableFiles() throws IOException {
        long bytes = 0;
        try (var folders = Files.newDirectoryStream(temp.path(), Files::isDirectory)) {
            for (Path folder : folders) {
                for (var file : folder.resolve("db").toFile().listFiles((parent, name) -> name.endsWith(".sst"))) {
                    bytes += file.length();
                }
            }
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        try (temp) {
            backend.close();
            Assertions.assertThat(temp.path()).isEmptyDirectory();
            memory.verifyEmpty();
        }
    }

    @Override
    public String getTaskName() {
        return "test";
    }

    @Override
    public int getIndexOfThisSubtask() {
        return 0;
    }

    @Override
    public int getNumberOfParallelSubtasks() {
        return 1;
    }

    @Override
    public int getMaxNumberOfParallelSubtasks() {
        return keyGroups;
    }

    @Override
    public int getAttemptNumber() {
        return 0;
    }
}
