package dev.headrace.rocksdb.lookup;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.spi.backend.ByteStore;
import dev.headrace.datastream.spi.backend.ByteStoreFactory;
import dev.headrace.memory.MemoryManager;
import dev.headrace.rocksdb.engine.Database;
import java.io.IOException;

/** Gives each copy of a lookup table a database of its own. */
public final class RocksByteStores implements ByteStoreFactory {
    @Override
    public ByteStore create(ExecutionConfig config, MemoryManager slot) throws IOException {
        // In batch mode the sorters and exchanges have been promised the whole slot.
        MemoryManager memory = config.isBatch() ? MemoryManager.onHeap(slot.budget() / 4) : slot;
        return new RocksByteStore(
                indexes -> Database.open(
                        config.getTempDirectories(), memory, memory.budget(), Database.Contents.NONE, indexes),
                memory.budget());
    }
}
