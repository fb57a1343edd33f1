package dev.headrace.rocksdb.state;

import dev.headrace.datastream.runtime.core.Mailbox;
import dev.headrace.datastream.runtime.state.Expiry;
import dev.headrace.datastream.state.StateTtlConfig;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.Scan;
import org.jspecify.annotations.Nullable;

/**
 * Removes the expired state of keys that may never be seen again. It goes through the keys in steps between two
 * records, at a pace that would finish in half the time to live, but no faster than a few times that at which keys are
 * added. RocksDB's own means, a compaction filter, cannot be written in Java.
 */
final class ExpirySweep {
    private static final long STEP_MILLIS = 50;
    private static final long LEAST_KEYS_PER_STEP = 256;
    private static final long KEYS_PER_STEP_AT_REST = 4096;
    private static final long KEYS_PER_ADDED_KEY = 4;
    private static final long WORTH_COMPACTING = 10_000;

    private final KeyedSlot slot;
    private final RocksTable<Object, Object> table;
    private final Cells cells;
    private final Mailbox mailbox;
    private final Expiry expiry;
    private final long roundMillis;
    private @Nullable Scan round;
    private long sizeAtStart;
    private long sizeAfterStep;
    private long removed;

    ExpirySweep(KeyedSlot slot, StateTtlConfig ttl, Mailbox mailbox) {
        this.slot = slot;
        table = slot.cursor.table();
        cells = slot.piece.cells;
        this.mailbox = mailbox;
        expiry = new Expiry(ttl, mailbox);
        roundMillis = Math.max(STEP_MILLIS, ttl.getTimeToLive().toMillis() / 2);
    }

    void start() {
        sizeAfterStep = table.size();
        var unused = mailbox.schedule(roundMillis, this::step);
    }

    private void step() {
        if (cells.isClosed()) {
            return;
        }
        if (round == null) {
            round = table.scan();
            sizeAtStart = table.size();
        }
        boolean finished = sweep(round, keysForThisStep());
        slot.cursor.release();
        if (!finished) {
            sizeAfterStep = table.size();
            var unused = mailbox.schedule(STEP_MILLIS, this::step);
            return;
        }
        round = null;
        // Without further writes, RocksDB would have no cause to drop the deleted entries from its files.
        if (removed >= Math.max(WORTH_COMPACTING, table.size())) {
            cells.settle();
            removed = cells.disk().database().startCompaction() ? 0 : removed;
        }
        start();
    }

    private long keysForThisStep() {
        long onPace = Math.max(sizeAtStart, table.size()) * STEP_MILLIS / roundMillis;
        long added = Math.max(0, table.size() - sizeAfterStep);
        return LEAST_KEYS_PER_STEP + Math.min(onPace, KEYS_PER_STEP_AT_REST + KEYS_PER_ADDED_KEY * added);
    }

    private boolean sweep(Scan scan, long keys) {
        long now = mailbox.now();
        for (long left = keys; left > 0; left--) {
            if (table.advance(scan) == null) {
                return true;
            }
            slot.cursor.follow();
            removed += slot.removeExpired(stamped -> expiry.isExpired(stamped, now));
        }
        return false;
    }
}
