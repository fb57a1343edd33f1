package dev.headrace.paimon;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.Map;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;
import org.apache.paimon.options.Options;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;

/** Where a table is. Its options may hold credentials, and are never shown. */
sealed interface Location extends Serializable {
    /** The table with its latest schema. */
    Opened open() throws Exception;

    /** A table, and the file system or catalog to close with it. */
    record Opened(FileStoreTable table, AutoCloseable owner) implements Closeable {
        @Override
        public void close() throws IOException {
            try {
                owner.close();
            } catch (Exception e) {
                throw new IOException("Paimon table " + table.name() + " failed to close: " + e, e);
            }
        }
    }

    record Folder(URI uri, Map<String, String> options) implements Location {
        @Override
        public Opened open() throws IOException {
            Path path = new Path(uri);
            FileIO files = FileIO.get(path, CatalogContext.create(Options.fromMap(options)));
            if (!files.exists(new Path(path, "schema"))) {
                files.close();
                throw new IOException(
                        "There is no Paimon table in %s. Name the folder that holds \"schema\".".formatted(this));
            }
            return new Opened(FileStoreTableFactory.create(files, path), files);
        }

        @Override
        public String toString() {
            return String.valueOf(uri.getPath());
        }
    }

    record InCatalog(Map<String, String> options, String name) implements Location {
        @Override
        public Opened open() throws Exception {
            Options settings = Options.fromMap(options);
            // A cached snapshot would hide a rollback.
            settings.set("cache-enabled", "false");
            Catalog catalog = CatalogFactory.createCatalog(CatalogContext.create(settings));
            try {
                if (catalog.getTable(Identifier.fromString(name)) instanceof FileStoreTable table) {
                    return new Opened(table, catalog);
                }
                throw new IOException(name + " is not a Paimon table with snapshots, so it cannot be followed.");
            } catch (Exception e) {
                catalog.close();
                throw e;
            }
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
