package dev.headrace.rocksdb.engine;

import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.SharedResource;
import dev.headrace.memory.WorkFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.DataBlockIndexType;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.Status;
import org.rocksdb.WriteOptions;

/**
 * A RocksDB database that lives in a {@link WorkFolder} and within a slot's managed memory. It keeps no log of its
 * writes, since it never outlives its process.
 *
 * <p><b>Thread:</b> any, but no thread may use {@link #rocks} during or after the last {@link #close}: that would crash
 * the JVM. Whoever may outlast the owner takes a {@link #retain}.
 */
public final class Database implements Closeable {
    private static final long LARGEST_WRITE_BUFFER = 64L << 20;
    private static final int FILTER_BITS_PER_KEY = 10;
    private static final double WRITE_BUFFER_FILTER_SHARE = 0.02;
    // A read fetches and checks a whole block. Smaller ones make a longer index, which shared prefixes shorten again.
    private static final long SMALL_BLOCK_BYTES = 2 << 10;
    private static final int INDEX_RESTART_INTERVAL = 4;

    private final Deque<Closeable> resources;
    private final Path folder;
    private final RocksDB rocks;
    private final WriteOptions writeOptions;
    private int users = 1;
    private @Nullable Compaction compaction;

    /** Puts the files of an earlier database into the folder that is about to be opened. */
    @FunctionalInterface
    public interface Contents {
        Contents NONE = folder -> {};

        void copyTo(Path folder) throws IOException;
    }

    /** Where the indexes and filters of the files are kept. */
    public enum Indexes {
        /** Cut into blocks, so that they stay within the block cache however large the files are. */
        PAGED,
        /** Whole, beside the cache. Reads are cheaper, but the memory grows with the files, and the owner must limit it. */
        RESIDENT
    }

    private Database(Deque<Closeable> resources, Path folder, RocksDB rocks, WriteOptions writeOptions) {
        this.resources = resources;
        this.folder = folder;
        this.rocks = rocks;
        this.writeOptions = writeOptions;
    }

    /** {@code bytes} is what the slot's first database reserves for all of them. */
    public static Database open(List<String> tempDirectories, MemoryManager slot, long bytes, Contents contents)
            throws IOException {
        return open(tempDirectories, slot, bytes, contents, Indexes.PAGED);
    }

    public static Database open(
            List<String> tempDirectories, MemoryManager slot, long bytes, Contents contents, Indexes indexes)
            throws IOException {
        NativeLibrary.load(tempDirectories);
        Deque<Closeable> resources = new ArrayDeque<>();
        try {
            return open(tempDirectories, slot, bytes, contents, indexes, resources);
        } catch (IOException | RuntimeException | Error e) {
            try {
                closeAll(resources);
            } catch (IOException another) {
                e.addSuppressed(another);
            }
            throw e;
        }
    }

    private static Database open(
            List<String> tempDirectories,
            MemoryManager slot,
            long bytes,
            Contents contents,
            Indexes indexes,
            Deque<Closeable> resources)
            throws IOException {
        WorkFolder folder = WorkFolder.create(tempDirectories);
        resources.push(folder);
        SharedResource<NativeBudget> budget = NativeBudget.lease(slot, bytes);
        resources.push(budget);
        BloomFilter filter = new BloomFilter(FILTER_BITS_PER_KEY);
        resources.push(filter::close);
        Options options = options(budget.get(), filter, indexes);
        resources.push(options::close);
        WriteOptions writeOptions = new WriteOptions().setDisableWAL(true);
        resources.push(writeOptions::close);

        Path files = Files.createDirectory(folder.path().resolve("db"));
        contents.copyTo(files);
        try {
            RocksDB rocks = RocksDB.open(options, files.toString());
            resources.push(rocks::close);
            return new Database(resources, folder.path(), rocks, writeOptions);
        } catch (RocksDBException e) {
            throw failure(folder.path(), e);
        }
    }

    private static Options options(NativeBudget budget, BloomFilter filter, Indexes indexes) {
        BlockBasedTableConfig tables = new BlockBasedTableConfig()
                .setBlockCache(budget.blocks)
                .setFilterPolicy(filter)
                .setDataBlockIndexType(DataBlockIndexType.kDataBlockBinaryAndHash)
                // Fixed, so that checkpoints do not change with the version of RocksDB.
                .setFormatVersion(5);
        if (indexes == Indexes.PAGED) {
            tables.setIndexType(IndexType.kTwoLevelIndexSearch)
                    .setPartitionFilters(true)
                    .setCacheIndexAndFilterBlocks(true)
                    .setCacheIndexAndFilterBlocksWithHighPriority(true)
                    .setPinTopLevelIndexAndFilter(true)
                    .setPinL0FilterAndIndexBlocksInCache(true);
        } else {
            tables.setBlockSize(SMALL_BLOCK_BYTES).setIndexBlockRestartInterval(INDEX_RESTART_INTERVAL);
        }
        long writeBuffer = Math.min(LARGEST_WRITE_BUFFER, budget.writeBufferBytes / 2);
        return new Options()
                .setCreateIfMissing(true)
                .setTableFormatConfig(tables)
                .setWriteBufferManager(budget.writeBuffers)
                .setWriteBufferSize(writeBuffer)
                // Without a filter of its own, missing a key in the write buffer costs as much as finding it in a file.
                .setMemtableWholeKeyFiltering(true)
                .setMemtablePrefixBloomSizeRatio(WRITE_BUFFER_FILTER_SHARE)
                .setAllowConcurrentMemtableWrite(false)
                .setArenaBlockSize(writeBuffer / 32)
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setAvoidFlushDuringShutdown(true)
                .setInfoLogLevel(InfoLogLevel.ERROR_LEVEL)
                .setStatsDumpPeriodSec(0)
                .setStatsPersistPeriodSec(0);
    }

    public RocksDB rocks() {
        return rocks;
    }

    public WriteOptions writeOptions() {
        return writeOptions;
    }

    /** Holds the database's own folder, {@code db}, and is free for other files that should go with it. */
    public Path folder() {
        return folder;
    }

    /** What to throw instead. */
    public IOException failure(RocksDBException cause) {
        return failure(folder, cause);
    }

    private static IOException failure(Path folder, RocksDBException cause) {
        if (cause.getStatus() != null && cause.getStatus().getCode() == Status.Code.Corruption) {
            return new IOException(
                    ("RocksDB failed in %s: %s. Its files are damaged, or of a newer version than %s. To move a job to"
                                    + " Flink, whose RocksDB is older, take a canonical savepoint.")
                            .formatted(folder, cause.getMessage(), RocksDB.rocksdbVersion()),
                    cause);
        }
        return new IOException(
                "RocksDB failed in %s: %s. The disk has %d bytes free; io.tmp.dirs chooses another."
                        .formatted(folder, cause.getMessage(), folder.toFile().getUsableSpace()),
                cause);
    }

    /** Starts to drop deleted entries from the files, in the background. False if that is still going on. */
    public synchronized boolean startCompaction() {
        if (compaction != null) {
            if (!compaction.isDone()) {
                return false;
            }
            compaction.close();
        }
        compaction = new Compaction(rocks);
        return true;
    }

    /** Keeps the database open until one more call of {@link #close}. */
    public synchronized void retain() {
        if (users == 0) {
            throw new IllegalStateException("The database in " + folder + " is closed.");
        }
        users++;
    }

    /** The last call removes the folder and ends the lease on the memory. */
    @Override
    public synchronized void close() throws IOException {
        if (users > 0 && --users == 0) {
            if (compaction != null) {
                resources.push(compaction);
            }
            closeAll(resources);
        }
    }

    private static void closeAll(Deque<Closeable> resources) throws IOException {
        if (!resources.isEmpty()) {
            try {
                resources.pop().close();
            } finally {
                closeAll(resources);
            }
        }
    }
}
