package dev.headrace.memory;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The bytes behind a {@link MemoryManager} and all its parts. Released pages are kept and lent again, so that a job in
 * a steady state makes no garbage, and off-heap memory is reused without a collection.
 *
 * <p><b>Thread:</b> any. Its monitor also guards the books of every manager that shares it.
 */
final class PageStore {
    final int pageSize;
    final boolean offHeap;
    private final Deque<ByteBuffer> idle = new ArrayDeque<>();
    // The budget, less plain reservations and all pages that exist, lent or idle.
    private long room;

    PageStore(long budget, int pageSize, boolean offHeap) {
        this.pageSize = pageSize;
        this.offHeap = offHeap;
        this.room = budget;
    }

    ByteBuffer take() {
        ByteBuffer page = idle.poll();
        if (page == null) {
            page = offHeap ? ByteBuffer.allocateDirect(pageSize) : ByteBuffer.allocate(pageSize);
            room -= pageSize;
        }
        return page;
    }

    void giveBack(ByteBuffer page) {
        idle.push(page);
    }

    /** Counts a plain reservation, or its end if negative, and drops the idle pages whose place it takes. */
    void reserve(long bytes) {
        room -= bytes;
        while (room < 0 && idle.pollLast() != null) {
            room += pageSize;
        }
    }

    void dropIdlePages() {
        room += (long) idle.size() * pageSize;
        idle.clear();
    }
}
