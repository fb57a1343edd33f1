package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.handles.Sweeper;
import dev.headrace.rocksdb.store.Scan;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a piece for a {@link Sweeper}. RocksDB's own means of expiry, a compaction filter, cannot be written in Java.
 * A restored sweep first goes on from where it was, so it gets round however short a job's runs are.
 */
final class DiskSweep implements Sweeper.Keys {
    static final Sweeper.Pace PACE = new Sweeper.Pace(2, 128, 2048);
    private static final long WORTH_COMPACTING = 10_000;

    private final Piece piece;
    private final RocksTable<?, ?> table;
    private @Nullable Scan scan;
    private boolean resuming;
    private long removed;

    DiskSweep(Piece piece, RocksTable<?, ?> table) {
        this.piece = piece;
        this.table = table;
        resuming = piece.sweptHash != 0;
    }

    @Override
    public long count() {
        return table.size();
    }

    @Override
    public boolean next() {
        if (scan == null) {
            scan = table.scan().fromHash(piece.sweptHash);
        }
        if (table.advance(scan) != null) {
            piece.sweptHash = scan.hashReached();
            return true;
        }
        scan = null;
        piece.sweptHash = 0;
        boolean startIsLeft = resuming;
        resuming = false;
        return startIsLeft && next();
    }

    @Override
    public void endRound(long expired) {
        removed += expired;
        // Without further writes, RocksDB would have no cause to drop the deleted entries from its files.
        if (removed >= Math.max(WORTH_COMPACTING, table.size())) {
            piece.cells.settle();
            removed = piece.cells.disk().database().startCompaction() ? 0 : removed;
        }
    }
}
