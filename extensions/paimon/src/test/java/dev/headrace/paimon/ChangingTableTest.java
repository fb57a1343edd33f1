package dev.headrace.paimon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.connector.BadInputException;
import dev.headrace.datastream.lookup.LookupReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.StreamTableCommit;
import org.apache.paimon.table.sink.StreamTableWrite;
import org.apache.paimon.table.sink.StreamWriteBuilder;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is done to a table, its readers give what a fresh read by Paimon does. */
@SuppressWarnings("try") // Paimon's resources declare any exception.
class ChangingTableTest {
    record Item(int id, Long stock) {}

    @TempDir
    Path warehouse;

    private static Schema.Builder items(DataType stock) {
        return Schema.newBuilder()
                .column("id", DataTypes.INT())
                .column("note", DataTypes.INT())
                .column("stock", stock)
                .option("file.format", "avro");
    }

    private static Schema.Builder keyed(DataType stock) {
        return items(stock).primaryKey("id").option("bucket", "1");
    }

    private static GenericRow row(int id, Object stock) {
        return GenericRow.of(id, 0, stock);
    }

    private static LookupReader<Item> open(TestTable table) throws Exception {
        return PaimonTable.at(table.folder(), Item.class).open();
    }

    private static List<Item> find(LookupReader<Item> reader, String field, Object value) throws Exception {
        List<Item> found = new ArrayList<>();
        reader.find(List.of(field), List.of(value), found::add);
        return found;
    }

    @Test
    void aSearchFollowsTheSchema() throws Exception {
        TestTable table = new TestTable(warehouse, keyed(DataTypes.INT()));
        table.commit(List.of(row(1, 5)));
        try (LookupReader<Item> reader = open(table);
                LookupReader<Item> byStock = open(table)) {
            assertThat(find(reader, "id", 1)).containsExactly(new Item(1, 5L));

            table.alter(SchemaChange.updateColumnType("stock", DataTypes.BIGINT()));
            table.commit(List.of(row(1, 5_000_000_000L)));
            assertThat(find(reader, "id", 1)).containsExactly(new Item(1, 5_000_000_000L));
            assertThat(find(byStock, "stock", 5_000_000_000L)).containsExactly(new Item(1, 5_000_000_000L));

            table.alter(SchemaChange.dropColumn("stock"));
            table.alter(SchemaChange.addColumn("stock", DataTypes.BIGINT()));
            assertThat(find(reader, "id", 1)).containsExactly(new Item(1, null));

            table.alter(SchemaChange.renameColumn("stock", "store"));
            assertThatThrownBy(() -> find(reader, "id", 1)).hasMessageContaining("no column for stock");
        }
    }

    @Test
    void aNewSchemaAsksForAReloadBeforeAnyCommit() throws Exception {
        TestTable table = new TestTable(warehouse, keyed(DataTypes.BIGINT()));
        table.commit(List.of(row(1, 5L)));
        try (Cache cache = new Cache(table)) {
            table.alter(SchemaChange.dropColumn("stock"));
            table.alter(SchemaChange.addColumn("stock", DataTypes.BIGINT()));

            assertThat(cache.refreshed()).containsExactly(new Item(1, null));
        }
    }

    @Test
    void aTableThatIsGoneIsAnErrorAndItsSuccessorIsRead() throws Exception {
        TestTable table = new TestTable(warehouse, keyed(DataTypes.INT()));
        try (Cache empty = new Cache(table);
                LookupReader<Item> byPath = open(table);
                LookupReader<Item> byName = PaimonTable.inCatalog(table.catalogOptions, "db.t", Item.class)
                        .open();
                LookupReader<Item> patient = open(table)) {
            table.rename();
            assertThatThrownBy(empty::refreshed).isInstanceOf(BadInputException.class);
            assertThatThrownBy(() -> find(byPath, "id", 1)).hasMessageContaining("There is no Paimon table");
            assertThatThrownBy(() -> find(byName, "id", 1)).hasMessageContaining("There is no Paimon table db.t");

            new TestTable(warehouse, keyed(DataTypes.BIGINT())).commit(List.of(row(1, 5_000_000_000L)));
            assertThat(find(patient, "id", 1)).containsExactly(new Item(1, 5_000_000_000L));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anAppendThatRemovesFilesRemovesTheirRows(boolean hasKey) throws Exception {
        TestTable table = new TestTable(warehouse, hasKey ? keyed(DataTypes.BIGINT()) : items(DataTypes.BIGINT()));
        table.commit(List.of(row(1, 5L), row(2, 6L)));
        try (Cache cache = new Cache(table)) {
            table.overwrite(List.of(row(2, 6L)));
            // As Paimon 1.2 commits a DELETE that rewrites a file.
            Path snapshot = table.folder().resolve("snapshot/snapshot-2");
            assertThat(snapshot).content().contains("\"OVERWRITE\"");
            Files.writeString(snapshot, Files.readString(snapshot).replace("\"OVERWRITE\"", "\"APPEND\""));

            assertThat(cache.refreshed()).containsExactly(new Item(2, 6L));
        }
    }

    @Test
    void aLaterCommitWithLowerSequenceNumbersDoesNotWin() throws Exception {
        TestTable table = new TestTable(warehouse, keyed(DataTypes.BIGINT()));
        try (Writer stream = new Writer(table)) {
            stream.commit(List.of(row(1, 10L)));
            try (Cache cache = new Cache(table)) {
                table.commit(List.of(row(2, 0L), row(3, 0L), row(1, 20L)));
                stream.commit(List.of(row(1, 30L)));

                assertThat(cache.refreshed()).contains(new Item(1, 20L)).hasSameElementsAs(freshRead(table));

                // Once a compaction has put the files in order, commits are followed again.
                try (Writer next = new Writer(table)) {
                    next.write.compact(BinaryRow.EMPTY_ROW, 0, true);
                    next.commit(List.of());
                    assertThat(cache.refreshed()).hasSameElementsAs(freshRead(table));
                    int loads = cache.loads;
                    next.commit(List.of(row(1, 40L)));
                    assertThat(cache.refreshed()).contains(new Item(1, 40L));
                    assertThat(cache.loads).isEqualTo(loads);
                }
            }
        }
    }

    /** The compaction was planned before the row came, so it drops the delete that hides the row. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCompactionThatUncoversARowShowsIt(boolean bySequenceField) throws Exception {
        Schema.Builder schema = keyed(DataTypes.BIGINT());
        TestTable table = new TestTable(warehouse, bySequenceField ? schema.option("sequence.field", "stock") : schema);
        try (Writer behind = new Writer(table);
                Writer compactor = new Writer(table)) {
            behind.commit(List.of(row(1, 1L)));
            table.commit(List.of(row(2, 0L), row(3, 0L), GenericRow.ofKind(RowKind.DELETE, 1, 0, 9L)));
            compactor.write.compact(BinaryRow.EMPTY_ROW, 0, true);
            List<CommitMessage> compaction = compactor.write.prepareCommit(true, 1);
            if (bySequenceField) {
                table.commit(List.of(row(1, 5L)));
            } else {
                behind.commit(List.of(row(1, 5L)));
            }
            try (Cache cache = new Cache(table)) {
                assertThat(cache.refreshed()).hasSize(2);
                compactor.commit.commit(1, compaction);

                assertThat(cache.refreshed()).contains(new Item(1, 5L)).hasSameElementsAs(freshRead(table));
            }
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"deduplicate", "partial-update", "aggregation"})
    void writersThatTakeTurnsAtRandomLeaveTheCacheEqualToTheTable(String engine) throws Exception {
        TestTable table = new TestTable(
                warehouse,
                keyed(DataTypes.BIGINT())
                        .option("merge-engine", engine)
                        .option("ignore-delete", "" + !engine.equals("deduplicate"))
                        .option("num-sorted-run.compaction-trigger", "100"));
        Random random = new Random(engine.hashCode());
        try (Writer first = new Writer(table);
                Writer second = new Writer(table);
                Cache cache = new Cache(table)) {
            for (long step = 0; step < 80; step++) {
                List<GenericRow> rows = new ArrayList<>();
                for (int i = random.nextInt(4); i >= 0; i--) {
                    RowKind kind = random.nextInt(4) == 0 ? RowKind.DELETE : RowKind.INSERT;
                    rows.add(GenericRow.ofKind(kind, random.nextInt(6), 0, 10 * step + i));
                }
                switch (random.nextInt(7)) {
                    case 0, 1 -> first.commit(rows);
                    case 2, 3 -> second.commit(rows);
                    case 4, 5 -> table.commit(rows);
                    default -> {
                        try (Writer compactor = new Writer(table)) {
                            compactor.write.compact(BinaryRow.EMPTY_ROW, 0, true);
                            compactor.commit(List.of());
                        }
                    }
                }
                assertThat(cache.refreshed()).as("step %d", step).containsExactlyInAnyOrderElementsOf(freshRead(table));
            }
        }
    }

    private static List<Item> freshRead(TestTable table) throws Exception {
        List<Item> rows = new ArrayList<>();
        ReadBuilder read = table.table().newReadBuilder();
        try (RecordReader<InternalRow> reader =
                read.newRead().createReader(read.newScan().plan())) {
            reader.forEachRemaining(row -> rows.add(new Item(row.getInt(0), row.getLong(2))));
        }
        return rows;
    }

    /** A streaming writer, which numbers its rows on from where the table stood when it began. */
    private final class Writer implements AutoCloseable {
        final StreamTableWrite write;
        final StreamTableCommit commit;
        private final IOManager scratch =
                IOManager.create(warehouse.resolve("scratch").toString());
        private long commits;

        Writer(TestTable table) throws Exception {
            StreamWriteBuilder builder = table.table().newStreamWriteBuilder();
            write = builder.newWrite();
            write.withIOManager(scratch);
            commit = builder.newCommit();
        }

        void commit(List<GenericRow> rows) throws Exception {
            for (GenericRow row : rows) {
                write.write(row);
            }
            commits++;
            commit.commit(commits, write.prepareCommit(true, commits));
        }

        @Override
        public void close() throws Exception {
            try (scratch;
                    commit) {
                write.close();
            }
        }
    }

    /** Refreshes as a full cache does. */
    private static final class Cache implements LookupReader.Changes<Item>, AutoCloseable {
        int loads;
        private final TestTable table;
        private final Map<Object, Item> rows = new HashMap<>();
        private LookupReader<Item> reader;

        Cache(TestTable table) throws Exception {
            this.table = table;
            load();
        }

        private void load() throws Exception {
            loads++;
            rows.clear();
            reader = open(table);
            reader.readAll(this);
        }

        List<Item> refreshed() throws Exception {
            if (!reader.readChanges(this)) {
                reader.close();
                load();
            }
            return List.copyOf(rows.values());
        }

        @Override
        public void put(Item row) {
            rows.put(row.id(), row);
        }

        @Override
        public void delete(List<?> primaryKey) {
            rows.remove(primaryKey.get(0));
        }

        @Override
        public void close() throws Exception {
            reader.close();
        }
    }
}
