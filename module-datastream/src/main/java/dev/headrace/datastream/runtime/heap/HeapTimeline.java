package dev.headrace.datastream.runtime.heap;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.state.KeyTable;
import dev.headrace.datastream.spi.state.Timeline;
import dev.headrace.memory.jit.OutOfLine;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds a time's table by hashing, and the earliest time in a heap, from which dropped times are removed lazily. */
final class HeapTimeline<K, V> implements Timeline<K, V> {
    private final HeapTable<K, V> pattern;
    private final HeapTable<Long, HeapTable<K, V>> tableByTime;
    // Its earliest time always has a table.
    private TimeHeap times = new TimeHeap();
    // A new table is likely to grow as large as the one made before it.
    private @Nullable HeapTable<K, V> newest;
    private int sizeOfNewest;

    HeapTimeline(HeapTable<K, V> pattern, HeapTable<Long, HeapTable<K, V>> tableByTime) {
        this.pattern = pattern;
        this.tableByTime = tableByTime;
    }

    @Override
    public KeyTable<K, V> at(long time) {
        HeapTable<K, V> table = tableByTime.seekLong(time);
        return table != null ? table : add(time);
    }

    @OutOfLine
    private KeyTable<K, V> add(long time) {
        HeapTable<K, V> table = pattern.emptyLike(newest == null ? sizeOfNewest : newest.size());
        newest = table;
        tableByTime.set(table);
        times.add(time, 0, null);
        return table;
    }

    /** As {@link #at}, for entries that come in no order of time, so that one table's size says nothing of the next. */
    KeyTable<K, V> atForRestore(long time) {
        newest = null;
        return at(time);
    }

    void scan(HeapTable.Scanner<Long, HeapTable<K, V>> scanner) throws IOException {
        tableByTime.scan(scanner);
    }

    /** In the table that was used last, which the next records are likely to use. */
    void readAhead(long[] keyTags, int count) {
        HeapTable<K, V> recent = tableByTime.current();
        if (recent != null) {
            recent.readAhead(keyTags, count);
        }
    }

    void clear() {
        while (times.size() > 0) {
            drop(times.earliest());
        }
    }

    @Override
    public @Nullable KeyTable<K, V> find(long time) {
        return tableByTime.seekLong(time);
    }

    @Override
    public boolean isDue(long time) {
        return times.isDue(time);
    }

    @Override
    public long earliest() {
        return times.earliest();
    }

    @Override
    public KeyTable<K, V> takeEarliest() {
        KeyTable<K, V> table = requireNonNull(find(times.earliest()));
        drop(times.earliest());
        return table;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void drop(long time) {
        HeapTable<K, V> table = tableByTime.seekLong(time);
        if (table != null && table == newest) {
            sizeOfNewest = table.size();
            newest = null;
        }
        tableByTime.set(null);
        while (times.size() > 0 && find(times.earliest()) == null) {
            times.removeEarliest();
        }
        if (times.size() > 2 * tableByTime.size() + 64) {
            forgetDroppedTimes();
        }
    }

    private void forgetDroppedTimes() {
        TimeHeap kept = new TimeHeap();
        while (times.size() > 0) {
            long time = times.earliest();
            times.removeEarliest();
            if (find(time) != null && !times.isDue(time)) {
                kept.add(time, 0, null);
            }
        }
        times = kept;
    }
}
