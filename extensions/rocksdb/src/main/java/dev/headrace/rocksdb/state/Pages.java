package dev.headrace.rocksdb.state;

import dev.headrace.memory.DataOutputSerializer;
import dev.headrace.rocksdb.store.Cells;
import dev.headrace.rocksdb.store.DiskKeys;
import dev.headrace.rocksdb.store.Overflow;
import org.jspecify.annotations.Nullable;

/** The older elements of a long list, in a range of pages. A page holds whole elements, and is written once. */
record Pages(long range, long count, int elements) {
    /** Newer elements stay in the list's own value, which each addition rewrites, until they take this much. */
    static final int BYTES = 1024;

    static final Pages NONE = new Pages(-1, 0, 0);

    static Pages of(@Nullable Overflow overflow) {
        return overflow == null ? NONE : new Pages(overflow.range(), overflow.entries(), overflow.elements());
    }

    /** Moves what is in the buffer, which is {@code added} elements, to a new page. */
    Pages append(Cells cells, DataOutputSerializer page, int added) {
        long number = count == 0 ? cells.newOverflow().number() : range;
        cells.disk().put(DiskKeys.numbered(number, count), page.getCopyOfBuffer());
        page.clear();
        return new Pages(number, count + 1, Math.addExact(elements, added));
    }

    /** For the codec that is writing the list. */
    void writeReference(Cells cells) {
        if (count > 0) {
            cells.overflows().writeHere(range, count, elements);
        }
    }
}
