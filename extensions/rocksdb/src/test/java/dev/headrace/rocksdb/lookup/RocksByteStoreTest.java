package dev.headrace.rocksdb.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headrace.memory.MemoryManager;
import dev.headrace.rocksdb.engine.Database;
import dev.headrace.rocksdb.engine.Database.Indexes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RocksByteStoreTest {
    private static final int KEYS = 30_000;

    private final MemoryManager slot = MemoryManager.onHeap(4 << 20);
    private final List<Indexes> opened = new ArrayList<>();

    @TempDir
    Path temp;

    private Database open(Indexes indexes) throws IOException {
        opened.add(indexes);
        return Database.open(List.of(temp.toString()), slot, slot.budget(), Database.Contents.NONE, indexes);
    }

    private static byte[] bytes(int number, int length) {
        return ByteBuffer.allocate(length).putInt(number).array();
    }

    @Test
    void indexesThatOutgrowTheirShareArePagedWhileReadersGoOn() throws Exception {
        try (RocksByteStore store = new RocksByteStore(this::open, 100_000)) {
            store.put(bytes(0, 4), bytes(0, 100), 100);
            store.put(bytes(KEYS, 4), bytes(0, 100), 100);
            store.loaded();
            store.delete(bytes(KEYS, 4));
            assertThat(opened).containsExactly(Indexes.RESIDENT);

            AtomicBoolean writing = new AtomicBoolean(true);
            FutureTask<Void> reads = new FutureTask<>(() -> {
                while (writing.get()) {
                    assertThat(store.get(bytes(0, 4))).isEqualTo(bytes(0, 100));
                    assertThat(store.startingWith(bytes(0, 4))).hasSize(1);
                }
                return null;
            });
            new Thread(reads).start();
            try {
                for (int key = 1; key < KEYS; key++) {
                    store.put(bytes(key, 4), bytes(key, 100), 100);
                }
                store.loaded();
            } finally {
                writing.set(false);
                reads.get();
            }

            assertThat(opened).containsExactly(Indexes.RESIDENT, Indexes.PAGED);
            for (int key = 0; key < KEYS; key++) {
                assertThat(store.get(bytes(key, 4))).isEqualTo(bytes(key, 100));
            }
            assertThat(store.get(bytes(KEYS, 4))).isNull();
        }
        try (Stream<Path> left = Files.walk(temp)) {
            assertThat(left.filter(file -> file.endsWith("db"))).isEmpty();
        }
    }
}
