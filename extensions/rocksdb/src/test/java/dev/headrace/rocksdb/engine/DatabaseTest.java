package dev.headrace.rocksdb.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.memory.MemoryManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
    private static final long BUDGET = 16L << 20;

    @TempDir
    Path temp;

    private final MemoryManager slot = MemoryManager.onHeap(BUDGET);

    private Database open(Database.Contents contents) throws IOException {
        return Database.open(List.of(temp.toString()), slot, BUDGET, contents);
    }

    @Test
    void databasesShareOneReservationAndLeaveNothing() throws Exception {
        Database first = open(Database.Contents.NONE);
        try (Database second = open(Database.Contents.NONE)) {
            first.close();
            second.rocks().put(second.writeOptions(), new byte[] {1}, new byte[] {2});
            assertThat(second.rocks().get(new byte[] {1})).containsExactly(2);
            assertThat(slot.available()).isZero();
        }
        slot.verifyEmpty();
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void aRetainedDatabaseOutlastsItsOwner() throws Exception {
        Database database = open(Database.Contents.NONE);
        database.retain();
        database.close();
        assertThat(database.rocks().get(new byte[] {1})).isNull();
        database.close();
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void aFailedOpeningLeavesNothing() {
        assertThatThrownBy(() -> open(folder -> Files.writeString(folder.resolve("CURRENT"), "nonsense")))
                .hasMessageContaining("RocksDB failed in " + temp);
        slot.verifyEmpty();
        assertThat(temp).isEmptyDirectory();
    }
}
