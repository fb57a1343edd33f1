package dev.headrace.rocksdb.state;

import dev.headrace.datastream.config.Configuration;
import dev.headrace.datastream.conformance.LoneBackend;
import dev.headrace.datastream.spi.snapshot.RestoredState;
import dev.headrace.memory.MemorySize;
import dev.headrace.rocksdb.engine.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.rocksdb.RocksIterator;

/** RocksDB for an operator's only subtask. */
final class Subtask extends LoneBackend {
    Subtask(long cacheBytes, int keyGroups, long now, RestoredState restored) throws IOException {
        super(
                new RocksDbProvider(),
                new Configuration().set(RocksDbProvider.CACHE_SIZE, new MemorySize(cacheBytes)),
                keyGroups,
                now,
                restored);
    }

    Subtask(long cacheBytes, int keyGroups, RestoredState restored) throws IOException {
        this(cacheBytes, keyGroups, 0, restored);
    }

    Subtask(long cacheBytes) throws IOException {
        this(cacheBytes, 128, null);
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
}
