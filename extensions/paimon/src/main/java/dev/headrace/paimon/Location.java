package dev.headrace.paimon;

import dev.headrace.datastream.connector.BadInputException;
import java.io.Closeable;
import java.io.File;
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
import org.jspecify.annotations.Nullable;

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

    /** Paimon takes a URI without a scheme for a local one. With the scheme, the check before a move to Flink sees it. */
    private static URI withScheme(URI uri) {
        return uri.getScheme() == null ? new File(uri.getPath()).toURI() : uri;
    }

    record Folder(URI uri, Map<String, String> options) implements Location {
        public Folder {
            uri = withScheme(uri);
        }

        @Override
        public Opened open() throws IOException {
            Path path = new Path(uri);
            FileIO files = FileIO.get(path, CatalogContext.create(Options.fromMap(options)));
            if (!files.exists(new Path(path, "schema"))) {
                files.close();
                throw new BadInputException(
                        "There is no Paimon table in %s. Name the folder that holds \"schema\".".formatted(this));
            }
            return new Opened(FileStoreTableFactory.create(files, path), files);
        }

        @Override
        public String toString() {
            return String.valueOf(uri.getPath());
        }
    }

    /** {@code warehouse} repeats that option, in a form that the check before a move to Flink sees. */
    record InCatalog(
            Map<String, String> options,
            String name,
            @Nullable URI warehouse) implements Location {
        InCatalog(Map<String, String> options, String name) {
            this(options, name, warehouseOf(options));
        }

        /** Other catalogs take the option for a name, or have a server that knows better. */
        private static @Nullable URI warehouseOf(Map<String, String> options) {
            String folder = options.get("warehouse");
            boolean named = options.getOrDefault("metastore", "").matches("(?i)rest|hive");
            return folder == null || folder.isEmpty() || named ? null : withScheme(new Path(folder).toUri());
        }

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
                throw e instanceof Catalog.TableNotExistException
                        ? new BadInputException("There is no Paimon table " + name + " in the catalog.")
                        : e;
            }
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
