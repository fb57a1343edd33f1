package dev.headrace.memory.sort;

import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.memory.paged.PagedOutputView;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The records that a {@link BinarySorter} holds in memory, with a reservation for the index that will sort them. */
final class HeldRecords {
    // Pointers are ints, which keeps the index small. A larger budget would gain little.
    private static final long LARGEST_SIZE = Integer.MAX_VALUE - 64;
    private static final int SMALLEST_RESERVATION = 128;

    private final MemoryManager memory;
    private final Object owner;
    private final PagedOutputView pages;
    private int count;
    private int reservedRecords;
    private long lowest = Long.MAX_VALUE;
    private long highest = Long.MIN_VALUE;
    private boolean hasSecondPrefixes;

    HeldRecords(MemoryManager memory, Object owner) {
        this.memory = memory;
        this.owner = owner;
        pages = new PagedOutputView(memory, owner);
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** Answers whether the budget had room. */
    @OutOfLine
    boolean tryAdd(long prefix, long secondPrefix, byte[] bytes, int offset, int length) throws IOException {
        int longest = SortedRecords.LONGEST_KEY + length;
        if ((count == reservedRecords && !reserveMore())
                || pages.size() + longest > LARGEST_SIZE
                || !pages.tryMakeRoom(longest)) {
            return false;
        }
        pages.beginRecord();
        SortedRecords.write(pages, prefix, secondPrefix, bytes, offset, length);
        pages.endRecord();
        count++;
        lowest = Math.min(lowest, prefix ^ Long.MIN_VALUE);
        highest = Math.max(highest, prefix ^ Long.MIN_VALUE);
        hasSecondPrefixes |= secondPrefix != 0;
        return true;
    }

    @OutOfLine
    private boolean reserveMore() {
        // In growing steps, since all slots of a job share the manager's lock.
        int records = Math.max(SMALLEST_RESERVATION, count / 64);
        boolean granted = memory.tryReserve(owner, (long) records * SortIndex.BYTES_PER_RECORD);
        reservedRecords += granted ? records : 0;
        return granted;
    }

    /** The cursor is valid until {@link #clear}. */
    SortedRecords sort(@Nullable TieBreaker tieBreaker) throws IOException {
        SortIndex index = new SortIndex(pages, count);
        if (count > 0) {
            index.sortByPrefix(lowest, highest);
        }
        if (hasSecondPrefixes || tieBreaker != null) {
            index.sortTies(hasSecondPrefixes, tieBreaker);
        }
        return index.records();
    }

    /** Releases the pages and the reservation. */
    void clear() {
        pages.clear();
        memory.releaseAll(owner);
        count = 0;
        reservedRecords = 0;
        lowest = Long.MAX_VALUE;
        highest = Long.MIN_VALUE;
        hasSecondPrefixes = false;
    }
}
