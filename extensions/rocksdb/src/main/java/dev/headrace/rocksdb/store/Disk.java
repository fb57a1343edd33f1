package dev.headrace.rocksdb.store;

import dev.headrace.rocksdb.engine.Database;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Snapshot;
import org.rocksdb.WriteBatch;

/**
 * The ranges of a database, as bytes. Writes are gathered into batches, which every read sends first. No iterator
 * outlives a call, so a user's function that abandons an iteration holds on to nothing.
 *
 * <p><b>Thread:</b> one at a time. <b>Ownership:</b> closing this closes its database once.
 */
public final class Disk implements Closeable {
    private static final int BATCH_BYTES = 128 << 10;
    private static final int SLICE_BYTES = 256 << 10;
    private static final int SLICE_ENTRIES = 1024;

    private final Database database;
    private final @Nullable Snapshot moment;
    private final WriteBatch batch = new WriteBatch();
    private int batchBytes;
    private boolean closed;

    @SuppressWarnings("ArrayRecordComponent")
    public record Entry(byte[] key, byte[] value) {}

    /** Entries in order. {@code rest} is where to go on, or null at the end of the range. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Stretch(List<Entry> entries, byte @Nullable [] rest) {}

    @FunctionalInterface
    public interface Visitor {
        void visit(Entry entry) throws IOException;
    }

    public Disk(Database database) {
        this(database, null);
    }

    private Disk(Database database, @Nullable Snapshot moment) {
        this.database = database;
        this.moment = moment;
    }

    /** The database, with all that has been written. */
    public Database database() {
        send();
        return database;
    }

    /** The entries as they are now, for reading on another thread. It may outlast this. */
    public Disk freeze() {
        database().retain();
        return new Disk(database, database.rocks().getSnapshot());
    }

    public byte @Nullable [] get(byte[] key) {
        try (ReadOptions frozen = moment == null ? null : new ReadOptions().setSnapshot(moment)) {
            return frozen == null
                    ? database().rocks().get(key)
                    : database().rocks().get(frozen, key);
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /** The first entries of the range that starts with {@code from}, as many as are worth one call. */
    public Stretch read(byte[] from) {
        return read(from, DiskKeys.startOf(DiskKeys.getLong(from, 0) + 1));
    }

    Stretch read(byte[] from, byte[] before) {
        send();
        // Without the bound, RocksDB would go through all the deleted entries that follow the range.
        try (Slice end = new Slice(before);
                ReadOptions options = new ReadOptions();
                RocksIterator cursor = database.rocks()
                        .newIterator(options.setIterateUpperBound(end).setSnapshot(moment))) {
            List<Entry> entries = new ArrayList<>();
            long bytes = 0;
            for (cursor.seek(from); cursor.isValid(); cursor.next()) {
                if (bytes >= SLICE_BYTES || entries.size() == SLICE_ENTRIES) {
                    return new Stretch(entries, cursor.key());
                }
                Entry entry = new Entry(cursor.key(), cursor.value());
                entries.add(entry);
                bytes += entry.key().length + entry.value().length;
            }
            cursor.status();
            return new Stretch(entries, null);
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    public void forEach(long range, Visitor visitor) throws IOException {
        forEach(range, Long.MAX_VALUE, visitor);
    }

    /** Visits the range's first entries. */
    public void forEach(long range, long limit, Visitor visitor) throws IOException {
        long left = limit;
        for (byte[] from = DiskKeys.startOf(range); from != null; ) {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("Interrupted while reading state.");
            }
            Stretch stretch = read(from);
            for (Entry entry : stretch.entries()) {
                visitor.visit(entry);
                if (--left == 0) {
                    return;
                }
            }
            from = stretch.rest();
        }
    }

    public void put(byte[] key, byte[] value) {
        requireOpen();
        try {
            batch.put(key, value);
        } catch (RocksDBException e) {
            throw failure(e);
        }
        added(key.length + value.length);
    }

    public void delete(byte[] key) {
        requireOpen();
        try {
            batch.delete(key);
        } catch (RocksDBException e) {
            throw failure(e);
        }
        added(key.length);
    }

    public void deleteRange(long range) {
        requireOpen();
        try {
            batch.deleteRange(DiskKeys.startOf(range), DiskKeys.startOf(range + 1));
        } catch (RocksDBException e) {
            throw failure(e);
        }
        added(2 * DiskKeys.SUFFIX);
    }

    private void added(int bytes) {
        batchBytes += Math.min(bytes, BATCH_BYTES);
        if (batchBytes >= BATCH_BYTES) {
            send();
        }
    }

    private void send() {
        requireOpen();
        if (batchBytes > 0) {
            try {
                database.rocks().write(database.writeOptions(), batch);
            } catch (RocksDBException e) {
                throw failure(e);
            }
            batch.clear();
            batchBytes = 0;
        }
    }

    // A user may keep a state handle beyond the job, and native code would crash on it.
    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("State was used after its operator had been closed.");
        }
    }

    private UncheckedIOException failure(RocksDBException cause) {
        IOException failure = database.failure(cause);
        return new UncheckedIOException(failure.getMessage(), failure);
    }

    @Override
    public synchronized void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        batch.close();
        if (moment != null) {
            database.rocks().releaseSnapshot(moment);
        }
        database.close();
    }
}
