package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.conformance.MemoryStore;
import dev.headrace.datastream.conformance.ObjectStoreContract;
import dev.headrace.datastream.spi.storage.ObjectStore;
import org.junit.jupiter.api.AutoClose;

class MemoryStoreTest extends ObjectStoreContract {
    @AutoClose
    private final MemoryStore store = new MemoryStore();

    @Override
    protected ObjectStore store() {
        return store;
    }
}
