package dev.headrace.rocksdb.store;

import java.util.Arrays;
import java.util.List;

/**
 * Puts cells nearly in the order of their keys, in which RocksDB takes them several times as fast. Any order would be
 * correct, so this sorts numbers made of the keys' telling bits, and never compares two keys.
 */
final class WriteOrder {
    private WriteOrder() {}

    static Cell[] of(List<Cell> cells) {
        int indexBits = Integer.SIZE - Integer.numberOfLeadingZeros(cells.size());
        long[] ranks = new long[cells.size()];
        for (int i = 0; i < ranks.length; i++) {
            Cell cell = cells.get(i);
            boolean hasPrefix = cell.key.length >= DiskKeys.SUFFIX + Integer.BYTES;
            long prefix = hasPrefix ? Integer.toUnsignedLong(DiskKeys.getInt(cell.key, DiskKeys.SUFFIX)) : 0;
            ranks[i] = ((cell.range.number() << Integer.SIZE | prefix) << indexBits) | i;
        }
        Arrays.sort(ranks);
        Cell[] ordered = new Cell[ranks.length];
        for (int i = 0; i < ranks.length; i++) {
            ordered[i] = cells.get((int) (ranks[i] & ((1L << indexBits) - 1)));
        }
        return ordered;
    }
}
