package dev.headrace.rocksdb.state;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.state.StateCodec;
import dev.headrace.datastream.spi.state.Timeline;
import dev.headrace.memory.DataInputView;
import dev.headrace.memory.DataOutputView;
import dev.headrace.rocksdb.store.Cell;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.Disk;
import dev.headrace.rocksdb.store.DiskKeys;
import dev.headrace.rocksdb.store.Range;
import java.io.IOException;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A range that lists the table of each time. Only the earliest times are kept in order on the heap. */
final class RocksTimeline<K, V> implements Timeline<K, V> {
    /** The value that lists a table. */
    private static final StateCodec<Object> LISTING = new StateCodec<>() {
        @Override
        public void write(Object value, DataOutputView target) throws IOException {
            ((Range) value).write(target);
            byte[] soleKey = ((Range) value).soleKey();
            if (soleKey != null) {
                target.write(soleKey);
            }
        }

        @Override
        public Object read(DataInputView source) throws IOException {
            Range range = Range.read(source);
            if (source.available() > 0) {
                range.knowSoleKey((byte[]) StateBytes.AS_THEY_ARE.read(source));
            }
            return range;
        }
    };

    private static final int MOST_NEAR_TIMES = 1 << 15;

    private final RocksTable.Family<K> family;
    private final Cells cells;
    // Every time that has a table, up to the horizon.
    private final TreeSet<Long> nearTimes = new TreeSet<>();
    private long horizon = Long.MAX_VALUE;
    private long earliest = Long.MAX_VALUE;

    RocksTimeline(RocksTable.Family<K> family) {
        this.family = family;
        cells = family.cells();
        if (family.range().size() > 0) {
            readTimesFrom(Long.MIN_VALUE);
            earliest = nearTimes.first();
        }
    }

    private Cell listingOf(long time) {
        cells.makeRoom();
        byte[] key = DiskKeys.numbered(family.range().number(), time);
        return cells.find(family.range(), key, key.length, LISTING);
    }

    @Override
    public RocksTable<K, V> at(long time) {
        Cell listing = listingOf(time);
        if (listing.value() == null) {
            cells.set(listing, cells.newRange());
            add(time);
        }
        return new RocksTable<>(family, listing);
    }

    private void add(long time) {
        earliest = Math.min(earliest, time);
        if (time <= horizon) {
            nearTimes.add(time);
            if (nearTimes.size() > MOST_NEAR_TIMES) {
                horizon = requireNonNull(nearTimes.pollLast()) - 1;
            }
        }
    }

    @Override
    public @Nullable RocksTable<K, V> find(long time) {
        Cell listing = listingOf(time);
        return listing.value() == null ? null : new RocksTable<>(family, listing);
    }

    @Override
    public boolean isDue(long time) {
        return earliest <= time && family.range().size() > 0;
    }

    @Override
    public long earliest() {
        return earliest;
    }

    @Override
    public RocksTable<K, V> takeEarliest() {
        return requireNonNull(take(earliest), "The timeline is empty.");
    }

    @Override
    public void drop(long time) {
        RocksTable<K, V> table = take(time);
        if (table != null && !table.isEmpty()) {
            table.clear();
        }
    }

    /** The number of times. */
    long size() {
        return family.range().size();
    }

    void clear() {
        while (isDue(Long.MAX_VALUE)) {
            drop(earliest);
        }
    }

    private @Nullable RocksTable<K, V> take(long time) {
        RocksTable<K, V> table = find(time);
        if (table == null) {
            return null;
        }
        table.unlist();
        nearTimes.remove(time);
        if (family.range().size() == 0) {
            horizon = Long.MAX_VALUE;
        } else if (nearTimes.isEmpty()) {
            readTimesFrom(horizon + 1);
        }
        earliest = nearTimes.isEmpty() ? Long.MAX_VALUE : nearTimes.first();
        return table;
    }

    private void readTimesFrom(long time) {
        cells.writeBack();
        byte[] rest = DiskKeys.numbered(family.range().number(), time);
        while (rest != null && nearTimes.size() < MOST_NEAR_TIMES / 2) {
            Disk.Stretch stretch = cells.disk().read(rest);
            for (Disk.Entry entry : stretch.entries()) {
                nearTimes.add(DiskKeys.numberOf(entry.key()));
                if (cells.hasRoom()) {
                    // It is due soon, and would have to be fetched again.
                    cells.find(family.range(), entry, LISTING);
                }
            }
            rest = stretch.rest();
        }
        horizon = rest == null ? Long.MAX_VALUE : DiskKeys.numberOf(rest) - 1;
    }
}
