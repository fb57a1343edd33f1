package dev.headrace.memory.paged;

import dev.headrace.memory.MemoryAllocationException;
import dev.headrace.memory.MemoryManager;
import dev.headrace.memory.MemorySegment;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Appends records to pages that it takes from a {@link MemoryManager} as it needs them. A serializer writes straight
 * into a heap page; only a record that crosses into the next page, or one for an off-heap page, is staged and copied.
 *
 * <p><b>Ownership:</b> the view holds its pages until {@link #clear} or {@link #close}, which also end its readers.
 */
public final class PagedOutputView extends RecordOutputView implements AutoCloseable {
    private static final byte[] NO_PAGE = new byte[0];

    private final MemoryManager memory;
    private final Object owner;
    private final byte[] staging = new byte[1024];
    private SegmentRun pages;
    private @Nullable MemorySegment windowPage;
    private long size;
    private long records;

    public PagedOutputView(MemoryManager memory, Object owner) {
        this.memory = memory;
        this.owner = owner;
        pages = new SegmentRun(memory.pageSize());
    }

    /** The number of bytes that the ended records take, with four for each one's length. */
    public long size() {
        return size;
    }

    /** Takes the pages that a next record of {@code length} bytes needs, and answers whether the budget had them. */
    public boolean tryMakeRoom(int length) {
        while (size + HEADER_LENGTH + length > pages.size()) {
            MemorySegment page = memory.tryAllocatePage(owner);
            if (page == null) {
                return false;
            }
            pages.add(page);
        }
        return true;
    }

    /**
     * Ends the record, and returns the pointer at which {@link PagedInputView#seek} finds it.
     *
     * @throws MemoryAllocationException if the budget has no room for it; the earlier records stay
     */
    public long endRecord() throws MemoryAllocationException {
        long pointer = size;
        int length = sealRecord();
        if (windowPage == null) {
            storeStaged(length);
        } else {
            size += length;
            recordStart = position;
        }
        records++;
        return pointer;
    }

    private void storeStaged(int length) throws MemoryAllocationException {
        long missing = size + length - pages.size();
        if (missing > 0) {
            memory.allocatePages(owner, (int) ((missing - 1) / memory.pageSize() + 1))
                    .forEach(pages::add);
        }
        pages.put(size, array, recordStart, length);
        size += length;
        if (size < pages.size() && !memory.isOffHeap()) {
            windowPage = pages.segmentAt(size);
            setWindow(windowPage.getArray(), pages.indexOf(size));
        } else {
            setWindow(staging, 0);
        }
    }

    @Override
    void checkWindow() {
        if (windowPage != null && windowPage.isReleased()) {
            throw new IllegalStateException("The pages of this view have been released.");
        }
    }

    @Override
    protected void makeRoom(int length) throws IOException {
        moveRecord(staging, 0, length);
        windowPage = null;
    }

    /** A new view of the records that have been ended so far, before the first. */
    public PagedInputView reader() {
        return new PagedInputView(pages, size, records);
    }

    /** Drops all records and releases the pages. The view can be used again. */
    public void clear() {
        for (long offset = 0; offset < pages.size(); offset += memory.pageSize()) {
            MemorySegment page = pages.segmentAt(offset);
            if (!page.isReleased()) {
                page.release();
            }
        }
        pages = new SegmentRun(memory.pageSize());
        windowPage = null;
        size = 0;
        records = 0;
        setWindow(NO_PAGE, 0);
    }

    @Override
    public void close() {
        clear();
    }
}
