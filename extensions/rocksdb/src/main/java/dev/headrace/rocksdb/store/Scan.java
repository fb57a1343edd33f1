package dev.headrace.rocksdb.store;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.spi.state.StateCodec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the entries of a range: those that were cached at its start, then the others. An entry that is there
 * throughout comes once, whatever is changed or evicted meanwhile. One that is added may come.
 */
public final class Scan {
    private final Cells cells;
    private final StateCodec<Object> codec;
    private final List<Cell> cached = new ArrayList<>();
    private final boolean allWereCached;
    private int nextCached;
    private int generation;

    // Set when the turn of the disk has come.
    private @Nullable Set<ByteBuffer> passed;
    private List<Disk.Entry> entries = List.of();
    private int nextEntry;
    private byte @Nullable [] rest;
    private int firstHash;

    public Scan(Cells cells, Range range, StateCodec<Object> codec) {
        this.cells = cells;
        this.codec = codec;
        generation = cells.generation();
        for (Cell cell = range.firstCached; cell != null; cell = cell.nextInRange) {
            if (cell.value != null) {
                cached.add(cell);
            }
        }
        if (cached.isEmpty() && range.soleKey != null) {
            cached.add(cells.find(range, range.soleKey, range.soleKey.length, codec));
        }
        allWereCached = cached.size() == range.size;
        rest = DiskKeys.startOf(range.number());
    }

    /** For a table's range, before the first step: on disk, passes over the entries whose keys have a lower hash. */
    public Scan fromHash(int hash) {
        rest = Arrays.copyOf(requireNonNull(rest), DiskKeys.HASH_END);
        DiskKeys.putInt(rest, DiskKeys.SUFFIX, hash);
        firstHash = hash;
        return this;
    }

    /** For a table's range: how far it has come on disk. */
    public int hashReached() {
        return nextEntry == 0
                ? firstHash
                : DiskKeys.getInt(entries.get(nextEntry - 1).key(), DiskKeys.SUFFIX);
    }

    /** The next cell that has a value, up to date, or null. The range must be up to date if the cell is to be set. */
    public @Nullable Cell next(Range range) {
        while (passed == null && generation == cells.generation() && nextCached < cached.size()) {
            // The list has the newest first.
            Cell cell = cells.refresh(range, cached.get(cached.size() - ++nextCached));
            if (cell.value != null) {
                return cell;
            }
        }
        return allWereCached && nextCached == cached.size() && passed == null ? null : nextOnDisk(range);
    }

    private @Nullable Cell nextOnDisk(Range range) {
        if (passed == null) {
            passed = new HashSet<>();
            for (Cell cell : cached.subList(cached.size() - nextCached, cached.size())) {
                passed.add(ByteBuffer.wrap(cell.key));
            }
            cached.clear();
        }
        // What was read before an eviction may have been overwritten by it.
        if (generation != cells.generation() && nextEntry < entries.size()) {
            rest = entries.get(nextEntry).key();
            nextEntry = entries.size();
        }
        generation = cells.generation();
        while (nextEntry < entries.size() || readOn()) {
            Disk.Entry entry = entries.get(nextEntry++);
            if (passed.isEmpty() || !passed.contains(ByteBuffer.wrap(entry.key()))) {
                Cell cell = cells.find(range, entry, codec);
                if (cell.value != null) {
                    return cell;
                }
            }
        }
        return null;
    }

    private boolean readOn() {
        if (rest == null) {
            return false;
        }
        Disk.Stretch stretch = cells.disk().read(rest);
        entries = stretch.entries();
        nextEntry = 0;
        rest = stretch.rest();
        return !entries.isEmpty();
    }
}
