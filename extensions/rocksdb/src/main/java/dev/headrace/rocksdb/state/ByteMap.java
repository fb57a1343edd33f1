package dev.headrace.rocksdb.state;

import dev.headrace.rocksdb.store.Cell;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.DiskKeys;
import dev.headrace.rocksdb.store.Range;
import dev.headrace.rocksdb.store.Scan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The current key's map state, from bytes to bytes, in either form that {@link MapHead} describes. */
final class ByteMap {
    private final Cells cells;
    private final KeyedCursor<?, Object> head;

    /** Goes through the entries. The map may be changed meanwhile. */
    interface Walk {
        @Nullable
        Pair next();
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Pair(byte[] key, byte[] value) {}

    ByteMap(Cells cells, KeyedCursor<?, Object> head) {
        this.cells = cells;
        this.head = head;
    }

    private Object contents() {
        cells.makeRoom();
        Object contents = head.get();
        return contents == null ? SmallMap.EMPTY : contents;
    }

    private Cell cellOf(Range range, byte[] key) {
        byte[] diskKey = Arrays.copyOf(DiskKeys.startOf(range.number()), DiskKeys.SUFFIX + key.length);
        System.arraycopy(key, 0, diskKey, DiskKeys.SUFFIX, key.length);
        return cells.find(range, diskKey, diskKey.length, StateBytes.AS_THEY_ARE);
    }

    byte @Nullable [] get(byte[] key) {
        Object contents = contents();
        if (contents instanceof Range range) {
            return (byte[]) cellOf(range, key).value();
        }
        int entry = SmallMap.find((byte[]) contents, key);
        return entry == SmallMap.ABSENT ? null : SmallMap.value((byte[]) contents, entry);
    }

    void put(byte[] key, byte[] value) {
        Object contents = contents();
        if (contents instanceof byte[] small && (long) small.length + key.length + value.length < SmallMap.MOST_BYTES) {
            head.set(SmallMap.with(small, key, value));
        } else {
            set(contents instanceof Range range ? range : spread((byte[]) contents), key, value);
        }
    }

    private Range spread(byte[] small) {
        Range range = cells.newOverflow();
        for (int entry = 0; entry < small.length; entry = SmallMap.end(small, entry)) {
            cells.set(cellOf(range, SmallMap.key(small, entry)), SmallMap.value(small, entry));
        }
        head.set(range);
        return range;
    }

    private void set(Range range, byte[] key, byte @Nullable [] value) {
        long before = range.size();
        cells.set(cellOf(range, key), value);
        if (range.size() != before) {
            head.set(range.size() == 0 ? null : range);
        }
    }

    void remove(byte[] key) {
        Object contents = contents();
        if (contents instanceof Range range) {
            set(range, key, null);
            return;
        }
        int entry = SmallMap.find((byte[]) contents, key);
        if (entry != SmallMap.ABSENT) {
            byte[] rest = SmallMap.without((byte[]) contents, entry);
            head.set(rest.length == 0 ? null : rest);
        }
    }

    boolean isEmpty() {
        return head.get() == null;
    }

    void clear() {
        head.set(null);
    }

    Walk walk() {
        Object contents = contents();
        if (contents instanceof Range range) {
            Scan scan = new Scan(cells, range, StateBytes.AS_THEY_ARE);
            return () -> pairOf(scan.next(range));
        }
        return new SmallWalk((byte[]) contents);
    }

    private static @Nullable Pair pairOf(@Nullable Cell cell) {
        return cell != null && cell.value() instanceof byte[] value
                ? new Pair(Arrays.copyOfRange(cell.key(), DiskKeys.SUFFIX, cell.key().length), value)
                : null;
    }

    private final class SmallWalk implements Walk {
        private final byte[] atStart;
        private int entry;

        SmallWalk(byte[] atStart) {
            this.atStart = atStart;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public @Nullable Pair next() {
            while (entry < atStart.length) {
                byte[] key = SmallMap.key(atStart, entry);
                byte[] value = head.get() == atStart ? SmallMap.value(atStart, entry) : get(key);
                entry = SmallMap.end(atStart, entry);
                if (value != null) {
                    return new Pair(key, value);
                }
            }
            return null;
        }
    }
}
