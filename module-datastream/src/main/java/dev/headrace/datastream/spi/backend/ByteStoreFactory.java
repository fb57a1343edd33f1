package dev.headrace.datastream.spi.backend;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.memory.MemoryManager;

/** The service through which {@code headrace-rocksdb} keeps lookup tables on disk. */
public interface ByteStoreFactory {
    /** An empty store, whose native memory comes out of the budget of this slot. */
    ByteStore create(ExecutionConfig config, MemoryManager memory) throws Exception;
}
