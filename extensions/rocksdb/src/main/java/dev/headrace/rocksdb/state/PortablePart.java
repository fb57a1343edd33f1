package dev.headrace.rocksdb.state;

import dev.headrace.datastream.spi.backend.format.ExpiredFilter;
import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.StateHeader;
import dev.headrace.datastream.spi.state.KeyGroups;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.TempFiles;
import dev.headrace.memory.sort.BinarySorter;
import dev.headrace.memory.sort.SortedRecords;
import dev.headrace.rocksdb.store.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A piece for a savepoint. The database is not in the order of key groups, so the thread that writes the first group
 * sorts the entries by group, on disk if they are many. Groups must be asked for in ascending order.
 */
final class PortablePart implements KeyedPart, Closeable {
    private static final long SORTING_BYTES = 8L << 20;

    private final Disk frozen;
    private final StoredPiece piece;
    private final @Nullable ExpiredFilter filter;
    private final int keyGroups;
    private final TempFiles files;
    private @Nullable BinarySorter sorter;
    private @Nullable SortedRecords sorted;
    private boolean hasMore = true;
    private int lastGroup = -1;
    private volatile boolean closed;

    PortablePart(Disk frozen, StoredPiece piece, @Nullable ExpiredFilter filter, int keyGroups) {
        this.frozen = frozen;
        this.piece = piece;
        this.filter = filter;
        this.keyGroups = keyGroups;
        files = new TempFiles(frozen.database().folder(), "io.tmp.dirs");
    }

    @Override
    public StateHeader header() {
        return piece.header();
    }

    @Override
    public int[] groups() {
        return IntStream.range(0, piece.range().size() == 0 ? 0 : keyGroups).toArray();
    }

    @Override
    public synchronized long writeGroup(int group, OutputStream target) throws IOException {
        requireOpen();
        if (group <= lastGroup) {
            throw new IllegalStateException("Group " + group + " was asked for after " + lastGroup + ".");
        }
        lastGroup = group;
        SortedRecords records = sorted == null ? sort() : sorted;
        long entries = 0;
        for (; hasMore && records.prefix() <= group; hasMore = records.next()) {
            if (records.prefix() == group) {
                DataInputView entry = records.record();
                int length = entry.available();
                int start = entry.take(length);
                target.write(entry.array(), start, length);
                entries++;
            }
        }
        if (!hasMore) {
            release();
        }
        return entries;
    }

    private SortedRecords sort() throws IOException {
        BinarySorter byGroup =
                new BinarySorter(MemoryManager.onHeap(SORTING_BYTES), "a savepoint", SORTING_BYTES, files);
        sorter = byGroup;
        try {
            new PieceReader(frozen, piece, hash -> true, filter, (hash, entry) -> {
                        requireOpen();
                        byGroup.add(KeyGroups.groupOf(hash, keyGroups), entry.getSharedBuffer(), 0, entry.length());
                    })
                    .read(Long.MAX_VALUE);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        sorted = byGroup.sort();
        hasMore = sorted.next();
        return sorted;
    }

    private void requireOpen() throws IOException {
        if (closed) {
            throw new IOException("The snapshot was given up.");
        }
    }

    private void release() {
        if (sorter != null) {
            sorter.close();
            sorter = null;
        }
        files.close();
    }

    /** Any thread. When it returns, the database is no longer being read. */
    @Override
    public void close() {
        closed = true;
        synchronized (this) {
            release();
        }
    }
}
