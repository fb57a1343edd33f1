package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.conformance.MemoryStore;
import java.util.List;

/** Makes stores that the jobs of this module's tests find by their location. */
public final class Buckets {
    private Buckets() {}

    public static MemoryStore inMemory() {
        StoragePath.undeclaredProviders = List.of(new MemoryStore.Provider());
        return new MemoryStore();
    }
}
