package dev.headrace.files;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.ResumableReader;
import dev.headrace.formats.text.Records;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one split, in any format. */
final class FileSplitReader<T> implements ResumableReader<T, FileSourceSplit> {
    private final FileSourceSplit split;
    private final StoredFile file;
    private final Records<T> records;
    private @Nullable T current;
    // Where the reading was when it was first asked.
    private long firstOffset = -1;

    FileSplitReader(FileSourceSplit split, StreamFormat<T> format) throws IOException {
        this.split = split;
        file = new StoredFile(split.file());
        records = format.open(file, split);
    }

    @Override
    public boolean advance() throws IOException {
        current = records.next();
        return current != null;
    }

    @Override
    public T current() {
        return requireNonNull(current);
    }

    @Override
    public double fractionRead() throws IOException {
        long offset = file.storedOffset();
        if (firstOffset < 0) {
            firstOffset = offset;
        }
        return (double) (offset - firstOffset) / Math.max(1, split.storedEnd() - firstOffset);
    }

    @Override
    public FileSourceSplit remainder() {
        return split.remainder(records.place());
    }

    @Override
    public void close() throws IOException {
        records.close();
    }
}
