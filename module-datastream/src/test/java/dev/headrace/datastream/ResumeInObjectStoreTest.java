package dev.headrace.datastream;

import dev.headrace.datastream.conformance.MemoryStore;
import dev.headrace.datastream.runtime.storage.Buckets;
import org.junit.jupiter.api.AutoClose;

class ResumeInObjectStoreTest extends ResumeTest {
    @AutoClose
    private final MemoryStore bucket = Buckets.inMemory();

    @Override
    String location(String name) {
        return bucket.location(name);
    }

    @Override
    void move(String from, String to) {
        int start = bucket.location("").length();
        for (String key : bucket.list(from.substring(start) + "/")) {
            bucket.objects()
                    .put(
                            to.substring(start) + key.substring(from.length() - start),
                            bucket.objects().remove(key));
        }
    }
}
