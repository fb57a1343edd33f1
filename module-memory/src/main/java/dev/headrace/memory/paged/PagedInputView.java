package dev.headrace.memory.paged;

import dev.headrace.memory.DataInputView;
import dev.headrace.memory.LittleEndian;
import dev.headrace.memory.MalformedDataException;
import dev.headrace.memory.MemorySegment;
import dev.headrace.memory.jit.OutOfLine;

/**
 * Reads the records of a {@link PagedOutputView}, in order or by pointer. The view covers one record at a time, in
 * place if that lies within one heap page.
 */
public final class PagedInputView extends DataInputView {
    private static final int HEADER_LENGTH = RecordOutputView.HEADER_LENGTH;
    private static final int CACHE_LINE = 64;
    // Beyond this, the CPU notices by itself that a record is read in order.
    private static final int LONGEST_PREFETCH = 4 * CACHE_LINE;

    private final SegmentRun pages;
    private final long size;
    private final int typicalLength;
    private byte[] gathered = new byte[0];
    private long next;

    @SuppressWarnings("UnusedVariable") // Written so that the JIT keeps the loads of a prefetch.
    private int prefetched;

    PagedInputView(SegmentRun pages, long size, long records) {
        typicalLength = (int) (size / Math.max(1, records));
        this.pages = pages;
        this.size = size;
    }

    /** Moves to the following record, and answers whether there is one. */
    public boolean nextRecord() throws MalformedDataException {
        if (next == size) {
            return false;
        }
        seek(next);
        return true;
    }

    /** The pointer of the record that {@link #nextRecord} would move to. */
    public long nextPointer() {
        return next;
    }

    /** Moves to the record with this pointer. */
    public void seek(long pointer) throws MalformedDataException {
        MemorySegment page = pages.segmentAt(pointer);
        int start = pages.indexOf(pointer) + HEADER_LENGTH;
        if (!page.isOffHeap() && start <= page.size()) {
            byte[] bytes = page.getArray();
            int length = LittleEndian.getInt(bytes, start - HEADER_LENGTH);
            if (length >= 0 && length <= bytes.length - start) {
                cover(bytes, start, pointer, length);
                return;
            }
        }
        gather(pointer);
    }

    @OutOfLine
    private void gather(long pointer) throws MalformedDataException {
        int length = pages.getInt(pointer);
        if (length < 0 || length > size - pointer - HEADER_LENGTH) {
            throw new MalformedDataException("No record starts at the pointer " + pointer + ".");
        }
        if (length > gathered.length) {
            gathered = new byte[Math.max(length, 256)];
        }
        pages.get(pointer + HEADER_LENGTH, gathered, 0, length);
        cover(gathered, 0, pointer, length);
    }

    private void cover(byte[] bytes, int start, long pointer, int length) {
        array = bytes;
        position = start;
        limit = start + length;
        next = pointer + HEADER_LENGTH + length;
    }

    /** Draws records into the CPU's cache. Misses that are taken together overlap, where one for each seek would not. */
    public void prefetch(int[] pointers, int from, int to) {
        int reach = Math.min(typicalLength, LONGEST_PREFETCH) - 1;
        for (int offset = 0; offset < reach; offset += CACHE_LINE) {
            touch(pointers, from, to, offset);
        }
        touch(pointers, from, to, reach);
    }

    @OutOfLine
    private void touch(int[] pointers, int from, int to, int offset) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            sum += pages.get(Math.min(size - 1, (long) pointers[i] + offset));
        }
        prefetched = sum;
    }
}
