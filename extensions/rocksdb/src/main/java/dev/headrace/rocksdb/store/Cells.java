package dev.headrace.rocksdb.store;

import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.state.StateCodec;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The write-back cache. When it is full it writes what has changed, in the order of the keys, and starts empty: a hit
 * then costs no bookkeeping, and a key that is used often is read once more each time.
 *
 * <p>Only {@link #makeRoom} evicts. So an operation calls that first, and can then rely on its cells and ranges.
 */
public final class Cells implements Closeable {
    // The cell, the headers of its arrays, and its places in the index and among the dirty.
    private static final int CELL_WEIGHT = 128;
    // What objects take on the heap for each byte that they are serialized to, roughly.
    private static final int OBJECT_WEIGHT_PER_BYTE = 4;
    private static final int SMALL_WEIGHT = 4096;
    private static final long COLLECTION_DELAY_MILLIS = 5000;

    private final Disk disk;
    private final Mailbox mailbox;
    private final CacheShare share;
    private final CellIndex index = new CellIndex();
    private final Crowds crowds = new Crowds();
    private final Overflows overflows = new Overflows(this::scheduleCollection);
    private final List<Cell> dirty = new ArrayList<>();
    private long weight;
    private int generation;
    private long nextRange;
    private @Nullable Future<?> collection;
    private boolean closed;

    /** It takes over the disk, on which no range has {@code nextRange} or more as its number. */
    public Cells(Disk disk, Mailbox mailbox, long mostBytes, long nextRange) {
        this.disk = disk;
        this.mailbox = mailbox;
        this.nextRange = nextRange;
        share = new CacheShare(mostBytes);
    }

    public Disk disk() {
        return disk;
    }

    public Overflows overflows() {
        return overflows;
    }

    public long nextRange() {
        return nextRange;
    }

    public Range newRange() {
        return new Range(nextRange++, 0);
    }

    /** A range that is deleted unless a value comes to refer to it as an {@link Overflow}. */
    public Range newOverflow() {
        Range range = newRange();
        overflows.count(range.number(), -1);
        return range;
    }

    /** It changes with each eviction. */
    int generation() {
        return generation;
    }

    /** Whether it is less than half full. */
    public boolean hasRoom() {
        return !share.isExceededBy(2 * weight);
    }

    public void makeRoom() {
        if (share.isExceededBy(weight)) {
            evict();
        }
    }

    private void evict() {
        writeBack();
        index.clear();
        crowds.forgetEmpty();
        weight = 0;
        generation++;
    }

    /** The cell for the first {@code length} bytes of {@code key}, which are copied. */
    public Cell find(Range range, byte[] key, int length, StateCodec<Object> codec) {
        int hash = hash(range, key, length);
        Cell cell = index.find(key, length, hash);
        return cell != null ? cell : load(new Cell(Arrays.copyOf(key, length), hash, range, codec, generation));
    }

    private int hash(Range range, byte[] key, int length) {
        return index.hash(key, range.isGrouped() && !crowds.includes(key) ? DiskKeys.HASH_END : length);
    }

    /**
     * For a cell with no value, in a range that is {@linkplain Range#groupByHash grouped}: the entry with the same hash
     * that passes the test, or else that cell.
     */
    public Cell findEqual(Cell absent, Predicate<Cell> isEqual) {
        if (absent.range.beyondCache && !absent.groupCached) {
            cacheGroupOf(absent);
        }
        if (crowds.includes(absent.key)) {
            return findInCrowd(absent, isEqual);
        }
        for (Cell cell = index.firstInSlot(absent.hash); cell != null; cell = cell.nextInSlot) {
            if (cell.value != null && DiskKeys.shareHash(cell.key, absent.key) && isEqual.test(cell)) {
                return cell;
            }
        }
        return absent;
    }

    private Cell findInCrowd(Cell absent, Predicate<Cell> isEqual) {
        for (byte[] key : crowds.like(absent.range, absent.key)) {
            Cell cell = find(absent.range, key, key.length, absent.codec);
            if (isEqual.test(cell)) {
                return cell;
            }
        }
        return absent;
    }

    private void cacheGroupOf(Cell member) {
        for (byte[] from = Arrays.copyOf(member.key, DiskKeys.HASH_END);
                from != null && !crowds.includes(member.key); ) {
            Disk.Stretch stretch = disk.read(from, DiskKeys.afterHashOf(member.key));
            for (Disk.Entry entry : stretch.entries()) {
                Cell cell = find(member.range, entry, member.codec);
                if (!cell.cached) {
                    cache(cell);
                }
            }
            from = stretch.rest();
        }
        member.groupCached = true;
    }

    /** Indexes the cells by their whole keys, and lists all keys with their hash. */
    private void beginCrowd(List<Cell> cached) {
        Range range = cached.get(0).range;
        byte[] member = cached.get(0).key;
        crowds.begin(member);
        // So that crowds that have emptied lead to an eviction, which forgets them.
        weight += CELL_WEIGHT;
        for (Cell cell : cached) {
            index.remove(cell);
            cell.hash = hash(range, cell.key, cell.key.length);
            index.add(cell);
            if (cell.value != null) {
                crowds.add(range, cell.key);
            }
        }
        for (byte[] from = Arrays.copyOf(member, DiskKeys.HASH_END); from != null && range.beyondCache; ) {
            Disk.Stretch stretch = disk.read(from, DiskKeys.afterHashOf(member));
            for (Disk.Entry entry : stretch.entries()) {
                byte[] key = entry.key();
                if (index.find(key, key.length, hash(range, key, key.length)) == null) {
                    crowds.add(range, key);
                }
            }
            from = stretch.rest();
        }
    }

    private Cell load(Cell cell) {
        if (cell.range.beyondCache) {
            decode(cell, disk.get(cell.key));
            cache(cell);
        }
        return cell;
    }

    /** The cell for an entry that was just read from the disk. Few are added, so a scan does not fill the cache. */
    public Cell find(Range range, Disk.Entry entry, StateCodec<Object> codec) {
        int hash = hash(range, entry.key(), entry.key().length);
        Cell cell = index.find(entry.key(), entry.key().length, hash);
        if (cell == null) {
            cell = new Cell(entry.key(), hash, range, codec, generation);
            decode(cell, entry.value());
            // A range must be one object for as long as entries of it are cached.
            if (cell.value instanceof Range) {
                cache(cell);
            }
        }
        return cell;
    }

    private void decode(Cell cell, byte @Nullable [] bytes) {
        try {
            int length = bytes == null ? 0 : overflows.decode(cell, bytes);
            cell.weight = weightOf(cell.value, length);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read a value of the state: " + e.getMessage(), e);
        }
    }

    /** The cell that is up to date for this one's key. */
    public Cell refresh(Range range, Cell cell) {
        if (cell.cached) {
            return cell;
        }
        rehash(cell);
        Cell cached = index.find(cell.key, cell.key.length, cell.hash);
        if (cached != null) {
            return cached;
        }
        return cell.generation == generation
                ? cell
                : load(new Cell(cell.key, cell.hash, range, cell.codec, generation));
    }

    /** For a cell that is not cached, whose hash may have become one of the crowds or have ceased to be. */
    private void rehash(Cell cell) {
        if (cell.range.isGrouped()) {
            cell.hash = hash(cell.range, cell.key, cell.key.length);
        }
    }

    /** The cell must be up to date. Null removes its entry. */
    @SuppressWarnings("ReferenceEquality")
    public void set(Cell cell, @Nullable Object value) {
        if ((cell.value == null) != (value == null)) {
            count(cell, value != null);
        }
        if (cell.value != value) {
            cell.value = value;
        }
        if (value == null && cell.stored == null) {
            forget(cell);
            return;
        }
        if (cell.dirtyIndex == Cell.CLEAN) {
            markDirty(cell);
        }
        reweigh(cell, value);
    }

    private void count(Cell cell, boolean added) {
        Range range = cell.range;
        range.size += added ? 1 : -1;
        range.soleKey = added && range.size == 1 ? cell.key : null;
        if (range.isGrouped() && crowds.includes(cell.key)) {
            if (added) {
                crowds.add(range, cell.key);
            } else {
                crowds.remove(range, cell.key);
            }
        }
    }

    private void markDirty(Cell cell) {
        if (!cell.cached) {
            cache(cell);
        }
        cell.dirtyIndex = dirty.size();
        dirty.add(cell);
    }

    private void cache(Cell cell) {
        rehash(cell);
        index.add(cell);
        weight += CELL_WEIGHT + cell.key.length + cell.weight;
        if (cell.range.isGrouped() && !crowds.includes(cell.key)) {
            List<Cell> crowd = index.crowdAround(cell);
            if (!crowd.isEmpty()) {
                beginCrowd(crowd);
            }
        }
    }

    /** What came and went within the cache, as most timers do, never reaches the disk. */
    private void forget(Cell cell) {
        if (cell.dirtyIndex != Cell.CLEAN) {
            Cell last = dirty.remove(dirty.size() - 1);
            if (cell.dirtyIndex < dirty.size()) {
                dirty.set(cell.dirtyIndex, last);
                last.dirtyIndex = cell.dirtyIndex;
            }
            cell.dirtyIndex = Cell.CLEAN;
            index.remove(cell);
            weight -= CELL_WEIGHT + cell.key.length + cell.weight;
        }
    }

    /** Objects are serialized to weigh them, at ever longer intervals, which keeps the cost for each change constant. */
    private void reweigh(Cell cell, @Nullable Object value) {
        if (value == null || value instanceof byte[] || value instanceof Weighed) {
            setWeight(cell, weightOf(value, 0));
            return;
        }
        int changes = ++cell.changes;
        if ((changes & (changes - 1)) == 0 || ((changes & 255) == 0 && cell.weight < SMALL_WEIGHT)) {
            try {
                setWeight(cell, weightOf(value, overflows.measure(cell, value)));
            } catch (IOException e) {
                throw unwritable(e);
            }
        }
    }

    private void setWeight(Cell cell, int bytes) {
        weight += bytes - cell.weight;
        cell.weight = bytes;
    }

    private static int weightOf(@Nullable Object value, int serializedLength) {
        if (value instanceof byte[] bytes) {
            return bytes.length;
        }
        return value instanceof Weighed weighed
                ? weighed.weight()
                : (int) Math.min(1 << 30, (long) OBJECT_WEIGHT_PER_BYTE * serializedLength);
    }

    /** Puts every change on the disk. The cells stay cached. */
    public void writeBack() {
        try {
            for (Cell cell : WriteOrder.of(dirty)) {
                byte[] bytes = overflows.encode(cell);
                if (bytes == null) {
                    disk.delete(cell.key);
                } else {
                    disk.put(cell.key, bytes);
                }
                cell.dirtyIndex = Cell.CLEAN;
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
        dirty.clear();
    }

    private static UncheckedIOException unwritable(IOException cause) {
        return new UncheckedIOException("Cannot write a value of the state: " + cause.getMessage(), cause);
    }

    /** Leaves the disk with all of the state and nothing else. Between two records only, when no value is in use. */
    public void settle() {
        writeBack();
        overflows.deleteUnreferenced(disk);
    }

    private void scheduleCollection() {
        if (collection == null) {
            collection = mailbox.schedule(COLLECTION_DELAY_MILLIS, () -> {
                if (!closed && overflows.hasDoubts()) {
                    settle();
                }
                collection = null;
            });
        }
    }

    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            share.close();
            if (collection != null) {
                collection.cancel(false);
            }
            disk.close();
        }
    }
}
