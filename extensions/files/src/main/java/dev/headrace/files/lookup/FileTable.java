package dev.headrace.files.lookup;

import dev.headrace.datastream.connector.SplitReader;
import dev.headrace.datastream.lookup.LookupReader;
import dev.headrace.datastream.lookup.LookupTable;
import dev.headrace.files.FileSource;
import dev.headrace.files.FileSourceSplit;
import dev.headrace.files.StreamFormat;
import dev.headrace.types.TypeInformation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The records of files, and of the files below folders, as a table for a lookup join with a full cache. It is loaded
 * anew when files have come, gone or changed, and have then stayed as they are for one refresh interval.
 */
public final class FileTable<R> implements LookupTable<R> {
    private static final long serialVersionUID = 1L;

    private final FileSource<R> source;

    private FileTable(FileSource<R> source) {
        this.source = source;
    }

    public static <R> FileTable<R> of(StreamFormat<R> format, Path... paths) {
        return new FileTable<>(FileSource.forRecordStreamFormat(format, paths).build());
    }

    @Override
    public TypeInformation<R> rowType() {
        return source.getProducedType();
    }

    @Override
    public LookupReader<R> open() {
        return new Reader();
    }

    /** A split holds its file's size and time, so equal listings mean unchanged files. */
    private final class Reader implements LookupReader<R> {
        private List<FileSourceSplit> loaded = List.of();
        private List<FileSourceSplit> lastSeen = List.of();

        @Override
        public void readAll(Rows<R> rows) throws Exception {
            loaded = source.listSplits(1);
            for (FileSourceSplit file : loaded) {
                try (SplitReader<R> records = source.open(file)) {
                    while (records.advance()) {
                        rows.put(records.current());
                    }
                }
            }
            lastSeen = source.listSplits(1);
            for (FileSourceSplit file : loaded) {
                if (!lastSeen.contains(file)) {
                    throw new IOException(file
                            + " changed while it was being read. Write it under another name, and then rename it.");
                }
            }
        }

        @Override
        public boolean readChanges(Changes<R> changes) throws IOException {
            List<FileSourceSplit> before = lastSeen;
            lastSeen = source.listSplits(1);
            boolean stillBeingWritten = !lastSeen.equals(before);
            return stillBeingWritten || lastSeen.equals(loaded);
        }
    }
}
