package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.snapshot.StoredKeyedPart;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.rocksdb.store.Disk;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.function.IntPredicate;

/**
 * Shows a piece of a restored database as a portable part, so that rescaling and migration take the way of a savepoint.
 * It offers one entry at a time, in no order of groups.
 */
record DatabasePart(BackendContext context, Source source, StoredPiece piece, long limit) implements StoredKeyedPart {
    private static final int SAMPLE_KEYS = 16;

    /** A database. The defaults are those of the subtask's own. */
    interface Source {
        Disk disk() throws IOException;

        default boolean isRegrouped() {
            return false;
        }

        /** Whether it may have keys that are this subtask's, as long as their hashes stay the same. */
        default boolean sharesKeys() {
            return true;
        }
    }

    DatabasePart(BackendContext context, Source source, StoredPiece piece) {
        this(context, source, piece, Long.MAX_VALUE);
    }

    /** Only the first few entries. */
    DatabasePart sample() {
        return new DatabasePart(context, source, piece, SAMPLE_KEYS);
    }

    @Override
    public StateHeader header() {
        return piece.header();
    }

    @Override
    public boolean isRegrouped() {
        return source.isRegrouped();
    }

    @Override
    public void read(GroupReader reader) throws IOException {
        if (source.sharesKeys()) {
            read(reader, hash -> isRegrouped() || context.owns(KeyGroups.groupOf(hash, context.keyGroups())));
        }
    }

    @Override
    public void readAll(GroupReader reader) throws IOException {
        read(reader, hash -> true);
    }

    private void read(GroupReader reader, IntPredicate wantedHashes) throws IOException {
        if (piece.range().size() == 0) {
            return;
        }
        PieceReader.Sink sink = (hash, entry) -> reader.read(
                KeyGroups.groupOf(hash, context.keyGroups()),
                1,
                new ByteArrayInputStream(entry.getSharedBuffer(), 0, entry.length()));
        new PieceReader(source.disk(), piece, wantedHashes, null, sink).read(limit);
    }
}
