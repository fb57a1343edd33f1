package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.snapshot.StoredFilesPart;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.rocksdb.store.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The database of a subtask in the checkpoint, from which this one copies entries. It is opened only if it is read. */
final class FormerDatabase implements DatabasePart.Source, Closeable {
    private final BackendContext context;
    private final StoredFilesPart part;
    private @Nullable Disk disk;

    FormerDatabase(BackendContext context, StoredFilesPart part) {
        this.context = context;
        this.part = part;
    }

    @Override
    public Disk disk() throws IOException {
        if (disk == null) {
            disk = Store.open(context, folder -> new DatabaseFiles().restore(part, folder));
        }
        return disk;
    }

    @Override
    public boolean isRegrouped() {
        return part.keyGroups() != context.keyGroups();
    }

    @Override
    public boolean sharesKeys() {
        return isRegrouped()
                || IntStream.range(0, part.keyGroups())
                        .anyMatch(group -> context.owns(group)
                                && KeyGroups.ownerOf(group, part.keyGroups(), part.parallelism()) == part.subtask());
    }

    @Override
    public void close() throws IOException {
        if (disk != null) {
            disk.close();
        }
    }
}
