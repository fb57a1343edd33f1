package dev.headrace.paimon;

import static org.apache.paimon.data.BinaryString.fromString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headrace.datastream.lookup.LookupCache;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.testkit.LookupProbe;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericMap;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.options.ExpireConfig;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PaimonTableTest {
    private static final LookupCache FULL = LookupCache.heap().withRefreshInterval(Duration.ofMillis(10));
    private static final LookupCache PARTIAL = LookupCache.partial().withTtl(Duration.ZERO);

    /** In another order than the columns, and without one of them. */
    record Product(Long stock, String displayName, long id) {}

    @TempDir
    Path warehouse;

    /** Options are written {@code key=value key=value}. */
    private static Schema.Builder products(String options) {
        Schema.Builder schema = Schema.newBuilder()
                .column("id", DataTypes.INT())
                .column("day", DataTypes.INT())
                .column("display_name", DataTypes.STRING())
                .column("stock", DataTypes.BIGINT())
                .option("file.format", "avro");
        for (String option : options.split(" ", -1)) {
            schema.option(option.substring(0, option.indexOf('=')), option.substring(option.indexOf('=') + 1));
        }
        return schema;
    }

    private static GenericRow row(int id, int day, String name, long stock) {
        return GenericRow.of(id, day, fromString(name), stock);
    }

    private static GenericRow deletion(int id) {
        return GenericRow.ofKind(RowKind.DELETE, id, null, null, null);
    }

    private static PaimonTable<Product> lookup(TestTable table) {
        return PaimonTable.at(table.folder(), Product.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"avro", "parquet"})
    void insertsUpdatesAndDeletesShowInTheJoin(String format) throws Exception {
        TestTable table = new TestTable(
                warehouse, products("bucket=2 file.format=" + format).primaryKey("id"));
        PaimonTable<Product> viaCatalog = PaimonTable.inCatalog(table.catalogOptions, "db.t", Product.class);
        try (var byId = LookupProbe.of(lookup(table), Integer.class, FULL, "id");
                var byName = LookupProbe.of(viaCatalog, String.class, FULL, "displayName");
                var partialById = LookupProbe.of(lookup(table), Long.class, PARTIAL, "id");
                var partialByName = LookupProbe.of(viaCatalog, String.class, PARTIAL, "displayName")) {
            assertThat(byId.rowsOf(1)).isEmpty();
            assertThat(partialById.rowsOf(1L)).isEmpty();

            table.commit(List.of(row(1, 0, "tea", 5), row(2, 0, "tea", 6)));
            byId.awaitRows(1, List.of(new Product(5L, "tea", 1)));
            byName.await("tea", rows -> rows.size() == 2);

            table.commit(List.of(row(1, 0, "coffee", 7), deletion(2), row(3, 0, "tea", 8)));
            byId.awaitRows(1, List.of(new Product(7L, "coffee", 1)));
            byId.awaitRows(2, List.of());
            byName.awaitRows("tea", List.of(new Product(8L, "tea", 3)));
            assertThat(partialByName.rowsOf("tea")).containsExactly(new Product(8L, "tea", 3));
            assertThat(partialById.rowsOf(1L)).containsExactly(new Product(7L, "coffee", 1));
            assertThat(partialById.rowsOf(2L)).isEmpty();
        }
    }

    /** Paimon's own batch read is the oracle. Compactions come between the commits. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "merge-engine=deduplicate",
                "sequence.field=stock",
                "merge-engine=partial-update partial-update.remove-record-on-delete=true",
                "merge-engine=aggregation fields.stock.aggregate-function=sum ignore-delete=true",
                "merge-engine=first-row ignore-delete=true",
                "deletion-vectors.enabled=true",
                "changelog-producer=lookup"
            })
    void changesAloneKeepACopyEqualToTheTable(String options) throws Exception {
        TestTable table = new TestTable(
                warehouse,
                products("bucket=2 num-sorted-run.compaction-trigger=3 " + options)
                        .primaryKey("id"));
        Random random = new Random(options.hashCode());
        table.commit(List.of(row(0, 0, "first", 50)));
        try (LookupReader<Product> reader = lookup(table).open()) {
            Copy copy = new Copy();
            reader.readAll(copy);
            for (int commit = 0; commit < 6; commit++) {
                List<GenericRow> rows = new ArrayList<>();
                for (int i = 0; i < 6; i++) {
                    String name = random.nextBoolean() ? null : "v" + commit;
                    GenericRow row = row(random.nextInt(8), 0, name, random.nextInt(100));
                    row.setRowKind(random.nextInt(4) == 0 ? RowKind.DELETE : RowKind.INSERT);
                    rows.add(row);
                }
                table.commit(rows);
                if (commit != 2) {
                    assertThat(reader.readChanges(copy)).isTrue();
                    assertThat(copy.rows.values()).containsExactlyInAnyOrderElementsOf(batchRead(table));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"write-only=true", "write-only=false", "bucket=2 write-buffer-spillable=true"})
    void aKeyInSeveralFilesOfOneCommitEndsWithItsLastRow(String options) throws Exception {
        TestTable table = new TestTable(
                warehouse,
                products("bucket=1 write-buffer-spillable=false write-buffer-size=64kb page-size=4kb " + options)
                        .primaryKey("id"));
        Random random = new Random(5);
        List<GenericRow> rows = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            int id = random.nextInt(150);
            rows.add(random.nextInt(4) == 0 ? deletion(id) : row(id, 0, "x".repeat(1000), i));
        }
        table.commit(List.of(row(0, 0, "first", 0)));
        try (LookupReader<Product> reader = lookup(table).open()) {
            Copy copy = new Copy();
            reader.readAll(copy);
            table.commit(rows);

            assertThat(reader.readChanges(copy)).isTrue();
            assertThat(copy.rows.values()).containsExactlyInAnyOrderElementsOf(batchRead(table));
        }
    }

    private static final class Copy implements LookupReader.Changes<Product> {
        final Map<Object, Product> rows = new HashMap<>();

        @Override
        public void put(Product row) {
            rows.put(row.id(), row);
        }

        @Override
        public void delete(List<?> primaryKey) {
            rows.remove(primaryKey.get(0));
        }
    }

    private static List<Product> batchRead(TestTable table) throws Exception {
        List<Product> rows = new ArrayList<>();
        ReadBuilder read = table.table().newReadBuilder();
        try (RecordReader<InternalRow> reader =
                read.newRead().createReader(read.newScan().plan())) {
            reader.forEachRemaining(row -> rows.add(new Product(
                    row.getLong(3), row.isNullAt(2) ? null : row.getString(2).toString(), row.getInt(0))));
        }
        return rows;
    }

    @ParameterizedTest
    @ValueSource(strings = {"expiry", "rollback", "overwrite", "schema"})
    void aLostPlaceAsksForAReload(String event) throws Exception {
        TestTable table = new TestTable(warehouse, products("bucket=1").primaryKey("id"));
        table.commit(List.of(row(1, 0, "a", 1)));
        table.commit(List.of(row(2, 0, "b", 1)));
        try (LookupReader<Product> reader = lookup(table).open()) {
            reader.readAll(row -> {});
            switch (event) {
                case "expiry" -> {
                    table.commit(List.of(deletion(1)));
                    table.commit(List.of(deletion(2)));
                    ExpireConfig keepOne = ExpireConfig.builder()
                            .snapshotRetainMin(1)
                            .snapshotRetainMax(1)
                            .build();
                    table.table().newExpireSnapshots().config(keepOne).expire();
                }
                case "rollback" -> table.table().rollbackTo(1);
                case "overwrite" -> table.overwrite(List.of(row(3, 0, "c", 1)));
                default -> table.alter(SchemaChange.addColumn("colour", DataTypes.STRING()));
            }
            table.commit(List.of(
                    event.equals("schema") ? GenericRow.of(4, 0, fromString("d"), 1L, null) : row(4, 0, "d", 1)));

            assertThat(reader.readChanges(new Copy())).isFalse();
        }
    }

    @Test
    void anAppendOnlyTableKeepsEqualRowsUntilItIsOverwritten() throws Exception {
        TestTable table = new TestTable(warehouse, products("bucket=-1"));
        Product tea = new Product(5L, "tea", 1);
        table.commit(List.of(row(1, 0, "tea", 5)));
        try (var join = LookupProbe.of(lookup(table), Long.class, FULL, "id")) {
            assertThat(join.rowsOf(1L)).containsExactly(tea);
            table.commit(List.of(row(1, 0, "tea", 5)));
            join.awaitRows(1L, List.of(tea, tea));
            table.overwrite(List.of(row(1, 0, "new", 6)));
            join.awaitRows(1L, List.of(new Product(6L, "new", 1)));
        }
    }

    @Test
    void aNewerPartitionTakesOver() throws Exception {
        TestTable table = new TestTable(
                warehouse, products("bucket=1").primaryKey("day", "id").partitionKeys("day"));
        table.commit(List.of(row(1, 8, "old", 0), row(1, 9, "current", 0), row(2, 9, "current", 0)));
        try (var join = LookupProbe.of(lookup(table).newestPartitionOnly(), Long.class, FULL, "id");
                var partial = LookupProbe.of(lookup(table).newestPartitionOnly(), Long.class, PARTIAL, "id")) {
            assertThat(join.rowsOf(1L)).containsExactly(new Product(0L, "current", 1));

            table.commit(List.of(row(1, 8, "corrected", 0)));
            table.commit(List.of(row(2, 9, "updated", 0)));
            join.awaitRows(2L, List.of(new Product(0L, "updated", 2)));
            assertThat(join.rowsOf(1L)).containsExactly(new Product(0L, "current", 1));

            table.commit(List.of(row(1, 10, "new", 0)));
            join.awaitRows(1L, List.of(new Product(0L, "new", 1)));
            assertThat(join.rowsOf(2L)).isEmpty();
            assertThat(partial.rowsOf(1L)).containsExactly(new Product(0L, "new", 1));
        }
    }

    record Size(int width) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Everything(
            Boolean flag,
            Integer small,
            Double ratio,
            BigDecimal price,
            byte[] data,
            TimeUnit unit,
            LocalDate born,
            LocalTime opens,
            LocalDateTime seen,
            Instant paid,
            List<String> tags,
            long[] counts,
            Map<String, Long> stocks,
            Size size) {}

    @Test
    void everyTypeIsReadAndFoundByValue() throws Exception {
        TestTable table = new TestTable(
                warehouse,
                Schema.newBuilder()
                        .column("flag", DataTypes.BOOLEAN())
                        .column("small", DataTypes.TINYINT())
                        .column("ratio", DataTypes.FLOAT())
                        .column("price", DataTypes.DECIMAL(20, 2))
                        .column("data", DataTypes.BYTES())
                        .column("unit", DataTypes.STRING())
                        .column("born", DataTypes.DATE())
                        .column("opens", DataTypes.TIME(3))
                        .column("seen", DataTypes.TIMESTAMP(6))
                        .column("paid", DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(3))
                        .column("tags", DataTypes.ARRAY(DataTypes.STRING()))
                        .column("counts", DataTypes.ARRAY(DataTypes.INT()))
                        .column("stocks", DataTypes.MAP(DataTypes.STRING(), DataTypes.INT()))
                        .column("size", DataTypes.ROW(DataTypes.FIELD(99, "WIDTH", DataTypes.INT()))));
        Everything full = new Everything(
                true,
                -3,
                0.5,
                new BigDecimal("12.50"),
                new byte[] {0, -1},
                TimeUnit.DAYS,
                LocalDate.of(1969, 12, 31),
                LocalTime.of(0, 0, 1),
                LocalDateTime.of(2026, 3, 29, 2, 30, 0, 123_456_000),
                Instant.ofEpochMilli(-1),
                List.of("a"),
                new long[] {1, 2},
                Map.of("k", 4L),
                new Size(7));
        table.commit(List.of(
                GenericRow.of(
                        true,
                        (byte) -3,
                        0.5f,
                        Decimal.fromBigDecimal(full.price(), 20, 2),
                        full.data(),
                        fromString("DAYS"),
                        -1,
                        1_000,
                        Timestamp.fromLocalDateTime(full.seen()),
                        Timestamp.fromEpochMillis(-1),
                        new GenericArray(new Object[] {fromString("a")}),
                        new GenericArray(new int[] {1, 2}),
                        new GenericMap(Map.of(fromString("k"), 4)),
                        GenericRow.of(7)),
                new GenericRow(14)));

        List<Everything> all = new ArrayList<>();
        List<Everything> found = new ArrayList<>();
        try (LookupReader<Everything> reader =
                PaimonTable.at(table.folder(), Everything.class).open()) {
            reader.readAll(all::add);
            reader.find(
                    List.of("flag", "small", "ratio", "price", "data", "unit", "born", "opens", "seen", "paid"),
                    List.of(
                            true,
                            -3,
                            0.5,
                            new BigDecimal("12.5"),
                            full.data(),
                            full.unit(),
                            full.born(),
                            full.opens(),
                            full.seen(),
                            full.paid()),
                    found::add);
        }

        assertThat(all).hasSize(2);
        assertThat(all.get(0)).usingRecursiveComparison().isEqualTo(full);
        assertThat(all.get(1)).hasAllNullFieldsOrProperties();
        assertThat(found).first().usingRecursiveComparison().isEqualTo(full);
    }

    record Narrow(int id, int stock) {}

    record Keyless(String displayName) {}

    record Other(int id, String colour) {}

    @Test
    void aTableThatDoesNotFitIsRefusedWithTheCause() throws Exception {
        TestTable table = new TestTable(warehouse, products("bucket=1").primaryKey("id"));

        assertThatThrownBy(PaimonTable.at(table.folder(), Narrow.class)::open)
                .hasMessageContaining("the column stock is BIGINT, which a field of type Integer cannot hold");
        assertThatThrownBy(PaimonTable.at(table.folder(), Keyless.class)::open)
                .hasMessageContaining("add a field for its column id");
        assertThatThrownBy(PaimonTable.at(table.folder(), Other.class)::open)
                .hasMessageContaining("no column for colour");
        assertThatThrownBy(lookup(table).newestPartitionOnly()::open).hasMessageContaining("has no partitions");
        assertThatThrownBy(PaimonTable.at(warehouse, Product.class)::open)
                .hasMessageContaining("There is no Paimon table in " + warehouse);
    }
}
