package dev.headrace.rocksdb.lookup;

import dev.headrace.datastream.runtime.lookup.store.ByteStore;
import dev.headrace.rocksdb.engine.Database;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.FlushOptions;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;

/** A {@link ByteStore} in a database, which it owns. */
final class RocksByteStore implements ByteStore {
    private final Database database;
    private final RocksDB rocks;

    RocksByteStore(Database database) {
        this.database = database;
        rocks = database.rocks();
    }

    @Override
    public byte @Nullable [] get(byte[] key) throws IOException {
        try {
            return rocks.get(key);
        } catch (RocksDBException e) {
            throw database.failure(e);
        }
    }

    @Override
    public List<byte[]> startingWith(byte[] prefix) throws IOException {
        List<byte[]> values = new ArrayList<>();
        // The bound also keeps the iterator from wading through the deleted keys that follow.
        try (Slice end = new Slice(successor(prefix));
                ReadOptions options = new ReadOptions();
                RocksIterator entries = rocks.newIterator(options.setIterateUpperBound(end))) {
            for (entries.seek(prefix); entries.isValid(); entries.next()) {
                values.add(entries.value());
            }
            entries.status();
        } catch (RocksDBException e) {
            throw database.failure(e);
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
            rocks.put(database.writeOptions(), key, 0, key.length, value, 0, valueLength);
        } catch (RocksDBException e) {
            throw database.failure(e);
        }
    }

    @Override
    public void delete(byte[] key) throws IOException {
        try {
            rocks.delete(database.writeOptions(), key);
        } catch (RocksDBException e) {
            throw database.failure(e);
        }
    }

    /** Empties the write buffer, which every look-up would otherwise search first. */
    @Override
    public void loaded() throws IOException {
        try (FlushOptions options = new FlushOptions()) {
            rocks.flush(options.setWaitForFlush(true));
        } catch (RocksDBException e) {
            throw database.failure(e);
        }
    }

    @Override
    public void close() throws IOException {
        database.close();
    }
}
