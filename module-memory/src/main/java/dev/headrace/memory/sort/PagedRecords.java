package dev.headrace.memory.sort;

import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.jit.OutOfLine;
import dev.headrace.memory.paged.PagedInputView;
import java.io.IOException;

/** The records of a {@link HeldRecords} in the order of some pointers. It can also be moved to any one of them. */
final class PagedRecords extends SortedRecords {
    private static final int PREFETCH = 64;

    private final PagedInputView pages;
    private final int[] pointers;
    private int next;

    PagedRecords(PagedInputView pages, int[] pointers) {
        super(pages);
        this.pages = pages;
        this.pointers = pointers;
    }

    @Override
    public boolean next() throws IOException {
        if (next == pointers.length) {
            return false;
        }
        if (next % PREFETCH == 0) {
            pages.prefetch(pointers, next, Math.min(pointers.length, next + PREFETCH));
        }
        seek(pointers[next++]);
        return true;
    }

    @OutOfLine
    void seek(int pointer) throws MalformedDataException {
        pages.seek(pointer);
        readKey();
    }

    /** The pointer of the record that is stored after the current one. */
    int followingPointer() {
        return (int) pages.nextPointer();
    }

    void prefetch(int from, int to) {
        pages.prefetch(pointers, from, to);
    }
}
