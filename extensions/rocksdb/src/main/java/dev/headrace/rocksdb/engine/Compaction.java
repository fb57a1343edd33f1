package dev.headrace.rocksdb.engine;

import java.io.Closeable;
import java.util.concurrent.CompletableFuture;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** Rewrites all files of a database without their deleted entries. RocksDB's call blocks, so it gets a thread. */
final class Compaction implements Closeable {
    private final CompactRangeOptions options = new CompactRangeOptions()
            .setExclusiveManualCompaction(false)
            .setBottommostLevelCompaction(CompactRangeOptions.BottommostLevelCompaction.kForceOptimized);
    private final CompletableFuture<Void> run;

    Compaction(RocksDB rocks) {
        // The flag is made on first use, which must not race with the compaction's reading of it.
        options.setCanceled(false);
        run = CompletableFuture.runAsync(() -> compact(rocks), task -> {
            Thread thread = new Thread(task, "headrace RocksDB compaction");
            thread.setDaemon(true);
            thread.start();
        });
    }

    private void compact(RocksDB rocks) {
        try {
            rocks.compactRange(rocks.getDefaultColumnFamily(), null, null, options);
        } catch (RocksDBException e) {
            // It was cancelled, or the database has failed, which its next write reports.
        }
    }

    boolean isDone() {
        return run.isDone();
    }

    /** Cancels it, and waits until the database is no longer used. */
    @Override
    public void close() {
        try (options) {
            options.setCanceled(true);
            run.join();
        }
    }
}
