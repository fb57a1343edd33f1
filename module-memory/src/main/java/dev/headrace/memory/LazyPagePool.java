package dev.headrace.memory;

import org.jspecify.annotations.Nullable;

/**
 * A guaranteed number of a {@link MemoryManager}'s pages. They are booked at once, and allocated when first requested.
 *
 * <p><b>Ownership:</b> {@link MemorySegment#release} returns a page to this pool. Closing takes back all pages, and
 * returns them to the manager.
 *
 * <p><b>Thread:</b> any.
 */
public final class LazyPagePool implements AutoCloseable {
    private final MemoryManager part;

    public LazyPagePool(MemoryManager memory, Object owner, int capacity) throws MemoryAllocationException {
        part = memory.split(owner, (long) capacity * memory.pageSize());
    }

    public int pageSize() {
        return part.pageSize();
    }

    public int capacity() {
        return (int) (part.budget() / pageSize());
    }

    /** The number of pages that can still be requested. */
    public int available() {
        return (int) (part.available() / pageSize());
    }

    /** A page, or null if all are on loan. */
    public @Nullable MemorySegment tryRequest() {
        return part.tryAllocatePage(this);
    }

    @Override
    public void close() {
        part.close();
    }
}
