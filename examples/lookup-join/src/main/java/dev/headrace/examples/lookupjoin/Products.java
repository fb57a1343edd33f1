package dev.headrace.examples.lookupjoin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.paimon.Snapshot;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.schema.FileSystemSchemaManager;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.types.DataTypes;

/** The example's Paimon table: products with ids from 0 and random details, which no compression can shrink. */
final class Products {
    private Products() {}

    @SuppressWarnings("try") // Paimon's resources declare any exception.
    static void make(Path folder, long rows, int rowBytes) throws Exception {
        try (Stream<Path> present = Files.list(Files.createDirectories(folder))) {
            if (present.findAny().isPresent()) {
                throw new IOException(folder + " is not empty; name a new folder.");
            }
        }
        Schema schema = Schema.newBuilder()
                .column("id", DataTypes.BIGINT())
                .column("details", DataTypes.BYTES())
                .primaryKey("id")
                .option("bucket", "1")
                .option("file.format", "avro")
                .option("write-buffer-size", "64 mb")
                .option("write-buffer-spillable", "false")
                .option("write-only", "true")
                .build();
        new FileSystemSchemaManager(LocalFileIO.create(), pathOf(folder)).createTable(schema);

        BatchWriteBuilder builder = open(folder).newBatchWriteBuilder();
        SplittableRandom random = new SplittableRandom(1);
        try (BatchTableWrite write = builder.newWrite();
                BatchTableCommit commit = builder.newCommit()) {
            for (long id = 0; id < rows; id++) {
                byte[] details = new byte[rowBytes - Long.BYTES];
                random.nextBytes(details);
                write.write(GenericRow.of(id, details));
            }
            commit.commit(write.prepareCommit());
        }
    }

    static long count(Path folder) throws IOException {
        if (!Files.isDirectory(folder.resolve("snapshot"))) {
            throw new IOException("There is no table in " + folder + "; write one with ./run lookup-join make.");
        }
        return open(folder).latestSnapshot().map(Snapshot::totalRecordCount).orElse(0L);
    }

    private static FileStoreTable open(Path folder) {
        return FileStoreTableFactory.create(LocalFileIO.create(), pathOf(folder));
    }

    private static org.apache.paimon.fs.Path pathOf(Path folder) {
        return new org.apache.paimon.fs.Path(folder.toUri());
    }
}
