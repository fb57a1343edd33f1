package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.snapshot.FilesPart;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import dev.headrace.datastream.spi.snapshot.StoredFilesPart;
import dev.headrace.memory.WorkFolder;
import dev.headrace.rocksdb.engine.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.rocksdb.Checkpoint;
import org.rocksdb.RocksDBException;

/**
 * The files of one database, on their way from a checkpoint and into the next ones.
 *
 * <p>A table file never changes, so it has a content id. Two databases that start from one checkpoint give the same
 * names to different new files, so new ids are unique to this object, while restored files keep the ids that they had.
 */
final class DatabaseFiles {
    private static final String TABLE_SUFFIX = ".sst";

    private final String idPrefix = UUID.randomUUID() + "-";
    private final Map<String, String> restoredIdByName = new HashMap<>();
    private int snapshots;

    void restore(StoredFilesPart part, Path folder) throws IOException {
        for (StoredFilesPart.StoredFile file : part.files()) {
            if (!file.name().matches("[\\w-][\\w.-]*")) {
                throw new IOException("The checkpoint is corrupt: \"" + file.name() + "\" is no file of RocksDB.");
            }
            file.copyTo(folder.resolve(file.name()));
            String id = file.contentId();
            if (id != null) {
                restoredIdByName.put(file.name(), id);
            }
        }
    }

    /** Flushes the write buffers and links the files, which then stay until the snapshot is closed. */
    OperatorSnapshot snapshot(Database database, PieceCatalog catalog, List<ListPart> lists) throws IOException {
        Path folder = database.folder().resolve("snapshot-" + snapshots++);
        try (Checkpoint checkpoint = Checkpoint.create(database.rocks())) {
            checkpoint.createCheckpoint(folder.toString());
        } catch (RocksDBException e) {
            throw database.failure(e);
        }
        FilesPart part = new FilesPart(RocksDbProvider.NAME, catalog.headers(), catalog.details(), list(folder));
        database.retain();
        AtomicBoolean closed = new AtomicBoolean();
        return new OperatorSnapshot(lists, List.of(), part, () -> {
            if (!closed.getAndSet(true)) {
                try (database) {
                    WorkFolder.delete(folder);
                }
            }
        });
    }

    private List<FilesPart.LocalFile> list(Path folder) throws IOException {
        List<FilesPart.LocalFile> files = new ArrayList<>();
        try (Stream<Path> paths = Files.list(folder)) {
            for (Path path : paths.sorted().toList()) {
                String name = path.getFileName().toString();
                if (name.endsWith(TABLE_SUFFIX)) {
                    files.add(
                            new FilesPart.LocalFile(name, path, restoredIdByName.getOrDefault(name, idPrefix + name)));
                } else if (!name.startsWith("OPTIONS") && !name.endsWith(".log")) {
                    // The options are given anew on opening, and nothing is written to the log.
                    files.add(new FilesPart.LocalFile(name, path, null));
                }
            }
        }
        return files;
    }
}
