package dev.headrace.rocksdb.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.rocksdb.store.Cell;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.Range;
import dev.headrace.rocksdb.store.Scan;
import org.jspecify.annotations.Nullable;

/** A table that is one range. That of a timeline is listed in a cell of the timeline's own range, with its size. */
@SuppressWarnings("unchecked")
final class RocksTable<K, V> implements KeyTable<K, V> {
    /** What the tables of one piece of state have in common. {@code range} is the table itself, or the list of times. */
    record Family<K>(Cells cells, Range range, EntryKeys<K> keys, StateCodec<Object> values) {}

    private final Family<K> family;
    private final Cells cells;
    private Range range;
    private @Nullable Cell listing;
    private @Nullable Cell cursor;
    private boolean taken;

    RocksTable(Family<K> family) {
        this(family, family.range(), null);
    }

    RocksTable(Family<K> family, Cell listing) {
        this(family, (Range) requireNonNull(listing.value()), listing);
    }

    private RocksTable(Family<K> family, Range range, @Nullable Cell listing) {
        this.family = family;
        this.listing = listing;
        cells = family.cells();
        this.range = family.keys().adopt(range);
    }

    /** Takes it out of its timeline. The visit that follows removes the entries. */
    void unlist() {
        range();
        cells.set(requireNonNull(listing), null);
        listing = null;
        taken = true;
    }

    private Range range() {
        if (listing != null && !listing.isCached()) {
            listing = cells.refresh(family.range(), listing);
            range = family.keys().adopt((Range) requireNonNull(listing.value(), "The table was dropped."));
        }
        return range;
    }

    @Override
    public @Nullable V seek(K key) {
        cells.makeRoom();
        Cell cell = family.keys().find(cells, range(), key, family.values());
        cursor = cell;
        return (V) cell.value();
    }

    @Override
    public @Nullable V seekLong(long key) {
        return seek((K) (Long) key);
    }

    private Cell cell() {
        Cell cell = requireNonNull(cursor, "No key was sought.");
        if (!cell.isCached()) {
            cell = cells.refresh(range(), cell);
            cursor = cell;
        }
        return cell;
    }

    @Override
    public @Nullable V current() {
        return (V) cell().value();
    }

    @Override
    public K currentKey() {
        return family.keys().keyOf(requireNonNull(cursor, "No key was sought."));
    }

    @Override
    public void set(@Nullable V value) {
        set(cell(), value);
    }

    private void set(Cell cell, @Nullable Object value) {
        boolean resizes = (cell.value() == null) != (value == null);
        cells.set(cell, value);
        if (resizes && listing != null) {
            Range resized = range();
            cells.set(listing, resized);
        }
    }

    long size() {
        return range().size();
    }

    @Override
    public boolean isEmpty() {
        return size() == 0;
    }

    Scan scan() {
        return new Scan(cells, range(), family.values());
    }

    /** Moves the cursor to the scan's next entry and returns its value, or null at the end. */
    @Nullable
    V advance(Scan scan) {
        cells.makeRoom();
        Cell cell = scan.next(range());
        if (cell == null) {
            return null;
        }
        cursor = cell;
        return (V) cell.value();
    }

    @Override
    public void forEach(Visitor<K, V> visitor) throws Exception {
        Scan scan = scan();
        for (V value = advance(scan); value != null; value = advance(scan)) {
            if (taken) {
                set(null);
            }
            visitor.visit(currentKey(), value);
        }
    }

    @Override
    public void rewrite(Rewriter<K, V> rewriter) throws Exception {
        Scan scan = scan();
        for (V value = advance(scan); value != null; value = advance(scan)) {
            set(rewriter.rewritten(currentKey(), value));
        }
    }

    void clear() {
        Scan scan = scan();
        while (advance(scan) != null) {
            set(null);
        }
    }
}
