package dev.headrace.datastream;

import dev.headrace.datastream.conformance.MemoryStore;
import dev.headrace.datastream.runtime.storage.Buckets;
import org.junit.jupiter.api.AutoClose;

class NextRunInObjectStoreTest extends NextRunTest {
    @AutoClose
    private final MemoryStore bucket = Buckets.inMemory();

    @Override
    String location(String name) {
        return bucket.location(name);
    }
}
