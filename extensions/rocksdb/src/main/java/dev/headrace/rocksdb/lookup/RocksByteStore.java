package dev.headrace.rocksdb.lookup;

import dev.headrace.datastream.spi.backend.ByteStore;
import dev.headrace.rocksdb.engine.Database;
import dev.headrace.rocksdb.engine.Database.Indexes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.FlushOptions;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;

/**
 * A {@link ByteStore} in a database, which it owns. That starts with resident indexes. If they outgrow their share of the
 * memory, the entries move once to a database with paged ones.
 */
final class RocksByteStore implements ByteStore {
    private static final long LONGEST_STRETCH_UNMEASURED = 4 << 20;

    private final Databases databases;
    private final long budget;
    // Keeps a database that was replaced from closing under a reader.
    private final StampedLock replacement = new StampedLock();
    private Database database;
    private final ReadOptions caching;
    private final ReadOptions passing;
    private volatile boolean cachesBlocks = true;

    // The writer's own.
    private Indexes indexes = Indexes.RESIDENT;
    private long bytesUnmeasured;

    /** Opens empty databases. */
    @FunctionalInterface
    interface Databases {
        Database open(Indexes indexes) throws IOException;
    }

    RocksByteStore(Databases databases, long budget) throws IOException {
        this.databases = databases;
        this.budget = budget;
        database = databases.open(indexes);
        caching = new ReadOptions();
        passing = new ReadOptions().setFillCache(false);
    }

    @Override
    public byte @Nullable [] get(byte[] key) throws IOException {
        long stamp = replacement.readLock();
        try {
            return database.rocks().get(cachesBlocks ? caching : passing, key);
        } catch (RocksDBException e) {
            throw database.failure(e);
        } finally {
            replacement.unlockRead(stamp);
        }
    }

    @Override
    public List<byte[]> startingWith(byte[] prefix) throws IOException {
        List<byte[]> values = new ArrayList<>();
        long stamp = replacement.readLock();
        // The bound also keeps the iterator from wading through the deleted keys that follow.
        try (Slice end = new Slice(successor(prefix));
                ReadOptions options = new ReadOptions(cachesBlocks ? caching : passing);
                RocksIterator entries = database.rocks().newIterator(options.setIterateUpperBound(end))) {
            for (entries.seek(prefix); entries.isValid(); entries.next()) {
                values.add(entries.value());
            }
            entries.status();
        } catch (RocksDBException e) {
            throw database.failure(e);
        } finally {
            replacement.unlockRead(stamp);
        }
        return values;
    }

    /** The least key after all that have the prefix. */
    private static byte[] successor(byte[] prefix) {
        int length = prefix.length;
        while (prefix[length - 1] == (byte) 0xFF) {
            length--;
        }
        byte[] next = Arrays.copyOf(prefix, length);
        next[length - 1]++;
        return next;
    }

    @Override
    public void put(byte[] key, byte[] value, int valueLength) throws IOException {
        try {
            database.rocks().put(database.writeOptions(), key, 0, key.length, value, 0, valueLength);
            bytesUnmeasured += key.length + valueLength;
            if (bytesUnmeasured > Math.min(budget, LONGEST_STRETCH_UNMEASURED)) {
                adaptToSize();
            }
        } catch (RocksDBException e) {
            throw database.failure(e);
        }
    }

    private void adaptToSize() throws RocksDBException, IOException {
        bytesUnmeasured = 0;
        if (indexes == Indexes.PAGED) {
            return;
        }
        RocksDB rocks = database.rocks();
        if (rocks.getLongProperty("rocksdb.estimate-table-readers-mem") > budget / 4) {
            moveToPagedIndexes();
        }
        // The much used rows are on the heap, so blocks of a table that does not fit would only push each other out.
        cachesBlocks = indexes == Indexes.PAGED || rocks.getLongProperty("rocksdb.live-sst-files-size") <= budget;
    }

    private void moveToPagedIndexes() throws RocksDBException, IOException {
        Database paged = databases.open(Indexes.PAGED);
        Database unused = paged;
        try {
            copyTo(paged);
            long stamp = replacement.writeLock();
            unused = database;
            database = paged;
            indexes = Indexes.PAGED;
            replacement.unlockWrite(stamp);
        } finally {
            unused.close();
        }
    }

    private void copyTo(Database target) throws RocksDBException {
        try (RocksIterator entries = database.rocks().newIterator(passing)) {
            for (entries.seekToFirst(); entries.isValid(); entries.next()) {
                target.rocks().put(target.writeOptions(), entries.key(), entries.value());
            }
            entries.status();
        }
    }

    @Override
    public void delete(byte[] key) throws IOException {
        try {
            database.rocks().delete(database.writeOptions(), key);
        } catch (RocksDBException e) {
            throw database.failure(e);
        }
    }

    /** Empties the write buffer, which every look-up would otherwise search first. */
    @Override
    public void loaded() throws IOException {
        try (FlushOptions options = new FlushOptions()) {
            database.rocks().flush(options.setWaitForFlush(true));
            adaptToSize();
        } catch (RocksDBException e) {
            throw database.failure(e);
        }
    }

    @Override
    public void close() throws IOException {
        try (caching;
                passing) {
            database.close();
        }
    }
}
