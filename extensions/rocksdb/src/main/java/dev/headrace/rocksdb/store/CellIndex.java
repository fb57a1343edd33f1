package dev.headrace.rocksdb.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Finds cached cells by their keys, and keeps each range's list of them. */
@SuppressWarnings("ReferenceEquality")
final class CellIndex {
    private static final int SMALLEST_CAPACITY = 64;
    private static final int MOST_WITH_ONE_HASH = 16;

    // Input cannot be made to collide without knowing these.
    private final long seed = ThreadLocalRandom.current().nextLong();
    private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;
    private @Nullable Cell[] slots = new Cell[SMALLEST_CAPACITY];
    private int size;

    /** A key has at least eight bytes. */
    int hash(byte[] key, int length) {
        long hash = seed + length;
        for (int at = 0; at < length - Long.BYTES; at += Long.BYTES) {
            hash = mix(hash ^ DiskKeys.getLong(key, at));
        }
        return (int) mix(mix(hash ^ DiskKeys.getLong(key, length - Long.BYTES)));
    }

    private long mix(long bits) {
        return (bits * multiplier) ^ Math.multiplyHigh(bits, multiplier);
    }

    @Nullable
    Cell find(byte[] key, int length, int hash) {
        Cell cell = slots[hash & (slots.length - 1)];
        while (cell != null && !(cell.hash == hash && Arrays.equals(cell.key, 0, cell.key.length, key, 0, length))) {
            cell = cell.nextInSlot;
        }
        return cell;
    }

    /** Those with this hash are among it and its {@code nextInSlot}. */
    @Nullable
    Cell firstInSlot(int hash) {
        return slots[hash & (slots.length - 1)];
    }

    /** The cached cells of this one's range whose keys have the same hash, itself included, if there are more than a few. */
    List<Cell> crowdAround(Cell member) {
        int count = 0;
        for (Cell cell = firstInSlot(member.hash); cell != null; cell = cell.nextInSlot) {
            count += cell.hash == member.hash ? 1 : 0;
        }
        if (count <= MOST_WITH_ONE_HASH) {
            return List.of();
        }
        List<Cell> crowd = new ArrayList<>();
        for (Cell cell = firstInSlot(member.hash); cell != null; cell = cell.nextInSlot) {
            if (DiskKeys.shareHash(cell.key, member.key)) {
                crowd.add(cell);
            }
        }
        return crowd;
    }

    void add(Cell cell) {
        if (++size > slots.length / 2) {
            grow();
        }
        place(cell);
        cell.cached = true;
        Cell first = cell.range.firstCached;
        cell.nextInRange = first;
        if (first != null) {
            first.previousInRange = cell;
        }
        cell.range.firstCached = cell;
    }

    private void place(Cell cell) {
        int slot = cell.hash & (slots.length - 1);
        cell.nextInSlot = slots[slot];
        slots[slot] = cell;
    }

    private void grow() {
        @Nullable Cell[] old = slots;
        slots = new Cell[2 * old.length];
        for (Cell first : old) {
            for (Cell cell = first, next; cell != null; cell = next) {
                next = cell.nextInSlot;
                place(cell);
            }
        }
    }

    void remove(Cell cell) {
        int slot = cell.hash & (slots.length - 1);
        if (slots[slot] == cell) {
            slots[slot] = cell.nextInSlot;
        }
        for (Cell other = slots[slot]; other != null; other = other.nextInSlot) {
            if (other.nextInSlot == cell) {
                other.nextInSlot = cell.nextInSlot;
            }
        }
        if (cell.previousInRange == null) {
            cell.range.firstCached = cell.nextInRange;
        } else {
            cell.previousInRange.nextInRange = cell.nextInRange;
        }
        if (cell.nextInRange != null) {
            cell.nextInRange.previousInRange = cell.previousInRange;
        }
        release(cell);
        size--;
    }

    void clear() {
        for (Cell first : slots) {
            for (Cell cell = first, next; cell != null; cell = next) {
                next = cell.nextInSlot;
                cell.range.firstCached = null;
                cell.range.beyondCache = cell.range.size > 0;
                release(cell);
            }
        }
        slots = new Cell[slots.length];
        size = 0;
    }

    // A cursor may keep the cell, and must not keep the others with it.
    private static void release(Cell cell) {
        cell.cached = false;
        cell.nextInSlot = null;
        cell.nextInRange = null;
        cell.previousInRange = null;
    }
}
