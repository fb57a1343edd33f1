package dev.headrace.paimon;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.options.Options;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;

/** The table {@code db.t} in a warehouse on disk, written through Paimon's own API. */
final class TestTable {
    private static final Identifier NAME = Identifier.create("db", "t");

    final Map<String, String> catalogOptions;
    private final Path warehouse;
    private final Catalog catalog;

    TestTable(Path warehouse, Schema.Builder schema) throws Exception {
        this.warehouse = warehouse;
        catalogOptions = Map.of("warehouse", warehouse.toString(), "cache-enabled", "false");
        catalog = CatalogFactory.createCatalog(CatalogContext.create(Options.fromMap(catalogOptions)));
        catalog.createDatabase("db", true);
        catalog.createTable(NAME, schema.build(), false);
    }

    Path folder() {
        return warehouse.resolve("db.db/t");
    }

    FileStoreTable table() throws Exception {
        return (FileStoreTable) catalog.getTable(NAME);
    }

    void alter(SchemaChange change) throws Exception {
        catalog.alterTable(NAME, change, false);
    }

    void rename() throws Exception {
        catalog.renameTable(NAME, Identifier.create("db", "elsewhere"), false);
    }

    void commit(List<? extends InternalRow> rows) throws Exception {
        write(table().newBatchWriteBuilder(), rows);
    }

    void overwrite(List<? extends InternalRow> rows) throws Exception {
        write(table().newBatchWriteBuilder().withOverwrite(), rows);
    }

    @SuppressWarnings("try") // Paimon's resources declare any exception.
    private void write(BatchWriteBuilder builder, List<? extends InternalRow> rows) throws Exception {
        try (IOManager scratch = IOManager.create(warehouse.resolve("scratch").toString());
                BatchTableWrite write = builder.newWrite().withIOManager(scratch);
                BatchTableCommit commit = builder.newCommit()) {
            for (InternalRow row : rows) {
                write.write(row);
            }
            commit.commit(write.prepareCommit());
        }
    }
}
