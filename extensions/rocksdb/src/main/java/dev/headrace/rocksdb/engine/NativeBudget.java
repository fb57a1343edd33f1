package dev.headrace.rocksdb.engine;

import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.SharedResource;
import java.io.IOException;
import org.rocksdb.Cache;
import org.rocksdb.LRUCache;
import org.rocksdb.WriteBufferManager;

/** The native memory of all databases in a slot: one block cache, to which their write buffers are charged too. */
final class NativeBudget implements AutoCloseable {
    // With less, a database would do little but write tiny files.
    static final long LEAST_BYTES = 4L << 20;
    // Indexes and filters are kept in preference to data.
    private static final double HIGH_PRIORITY_SHARE = 0.5;

    final Cache blocks;
    final WriteBufferManager writeBuffers;
    final long writeBufferBytes;

    private NativeBudget(long reserved) {
        long bytes = Math.max(LEAST_BYTES, reserved);
        writeBufferBytes = bytes / 3;
        blocks = new LRUCache(bytes, -1, false, HIGH_PRIORITY_SHARE);
        writeBuffers = new WriteBufferManager(writeBufferBytes, blocks);
    }

    /** The first lease reserves the bytes, and the end of the last gives them back. */
    static SharedResource<NativeBudget> lease(MemoryManager slot, long bytes) throws IOException {
        try {
            return slot.share("RocksDB", NativeBudget.class, bytes, NativeBudget::new);
        } catch (Exception e) {
            throw new IOException("Cannot reserve managed memory for RocksDB: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        writeBuffers.close();
        blocks.close();
    }
}
