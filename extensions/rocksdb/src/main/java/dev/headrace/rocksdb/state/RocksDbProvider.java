package dev.headrace.rocksdb.state;

import dev.headrace.datastream.config.ConfigOption;
import dev.headrace.datastream.config.ConfigOptions;
import dev.headrace.datastream.config.DeclaredOptions;
import dev.headrace.datastream.spi.backend.BackendContext;
import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.backend.StateBackendFactory;
import dev.headrace.memory.MemorySize;
import java.util.List;

/** Offers the back end and its setting. It loads nothing of RocksDB. */
public final class RocksDbProvider implements StateBackendFactory, DeclaredOptions {
    static final String NAME = "rocksdb";

    static final ConfigOption<MemorySize> CACHE_SIZE = ConfigOptions.key("state.backend.rocksdb.write-back-cache.size")
            .memoryType()
            .defaultValue(new MemorySize(256L << 20));

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public StateBackend create(BackendContext context) {
        return new RocksStateBackend(context);
    }

    @Override
    public List<ConfigOption<?>> options() {
        return List.of(CACHE_SIZE);
    }
}
