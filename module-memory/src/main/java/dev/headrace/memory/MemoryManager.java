package dev.headrace.memory;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A hard budget of bytes, lent as pages and as plain reservations. Everything lent is booked to an owner: any object,
 * compared with {@code equals}, whose {@code toString} names it in errors.
 *
 * <p>A request succeeds or fails at once. What is released can be requested again at once, whatever the garbage
 * collector does. No memory is allocated before a page is requested.
 *
 * <p><b>Thread:</b> any.
 */
public final class MemoryManager implements AutoCloseable {
    public static final int DEFAULT_PAGE_SIZE = MemorySegment.DEFAULT_SIZE;
    public static final int MIN_PAGE_SIZE = 4 * 1024;

    /** Makes a resource that may use {@code bytes} bytes. */
    @FunctionalInterface
    public interface ResourceFactory<T> {
        T create(long bytes) throws Exception;
    }

    private final PageStore store;
    private final long budget;
    private final @Nullable Account parent;
    private final SharedResources sharedResources = new SharedResources(this);

    // Guarded by the store.
    private final Map<Object, Account> accounts = new LinkedHashMap<>();
    private long used;
    private boolean closed;

    private MemoryManager(PageStore store, long budget, @Nullable Account parent) {
        this.store = store;
        this.budget = budget;
        this.parent = parent;
    }

    public static MemoryManager onHeap(long budget) {
        return onHeap(budget, DEFAULT_PAGE_SIZE);
    }

    public static MemoryManager onHeap(long budget, int pageSize) {
        return create(budget, pageSize, false);
    }

    /** Its pages count against the JVM's limit for direct memory, which by default equals the largest heap. */
    public static MemoryManager offHeap(long budget) {
        return offHeap(budget, DEFAULT_PAGE_SIZE);
    }

    public static MemoryManager offHeap(long budget, int pageSize) {
        return create(budget, pageSize, true);
    }

    private static MemoryManager create(long budget, int pageSize, boolean offHeap) {
        if (pageSize < MIN_PAGE_SIZE || Integer.bitCount(pageSize) != 1) {
            throw new IllegalArgumentException("A page size must be a power of two of at least %d bytes, not %d."
                    .formatted(MIN_PAGE_SIZE, pageSize));
        }
        return new MemoryManager(new PageStore(notNegative(budget), pageSize, offHeap), budget, null);
    }

    public long budget() {
        return budget;
    }

    public int pageSize() {
        return store.pageSize;
    }

    public boolean isOffHeap() {
        return store.offHeap;
    }

    /** The bytes that no owner holds. */
    public long available() {
        synchronized (store) {
            return budget - used;
        }
    }

    /** One page, or null if the budget has no room for it. {@link MemorySegment#release} gives it back. */
    public @Nullable MemorySegment tryAllocatePage(Object owner) {
        synchronized (store) {
            return hasRoom(store.pageSize) ? account(owner).lendPage() : null;
        }
    }

    /** All of the pages, or none. {@link MemorySegment#release} gives one back. */
    public List<MemorySegment> allocatePages(Object owner, int count) throws MemoryAllocationException {
        synchronized (store) {
            requireRoom(owner, (long) count * store.pageSize);
            List<MemorySegment> pages = new ArrayList<>(count);
            try {
                while (pages.size() < count) {
                    pages.add(account(owner).lendPage());
                }
            } catch (OutOfMemoryError e) {
                pages.forEach(MemorySegment::release);
                throw e;
            }
            return pages;
        }
    }

    /** Books bytes that the owner allocates in its own way, if the budget has room for them. */
    public boolean tryReserve(Object owner, long bytes) {
        synchronized (store) {
            boolean granted = hasRoom(bytes);
            if (granted) {
                account(owner).reserve(bytes);
            }
            return granted;
        }
    }

    /** Books bytes that the owner allocates in its own way. */
    public void reserve(Object owner, long bytes) throws MemoryAllocationException {
        synchronized (store) {
            requireRoom(owner, bytes);
            account(owner).reserve(bytes);
        }
    }

    /** Ends all or part of the owner's reservations. */
    public void release(Object owner, long bytes) {
        synchronized (store) {
            Account account = accounts.get(owner);
            long reserved = account == null ? 0 : account.reserved;
            if (notNegative(bytes) > reserved) {
                throw new IllegalArgumentException(
                        "%s cannot release %d bytes: it has reserved %d.".formatted(owner, bytes, reserved));
            }
            if (account != null) {
                account.reserve(-bytes);
            }
        }
    }

    /** Takes back the owner's pages, reservations and parts. Any later use of those pages throws. */
    public void releaseAll(Object owner) {
        synchronized (store) {
            Account account = accounts.get(owner);
            if (account != null) {
                account.releaseAll();
            }
        }
    }

    /** A manager of its own for {@code bytes} of this budget. The owner holds them until the part is closed. */
    public MemoryManager split(Object owner, long bytes) throws MemoryAllocationException {
        synchronized (store) {
            requireRoom(owner, bytes);
            return account(owner).lendPart(bytes);
        }
    }

    /** Splits all that is available into equal parts, one for each slot. */
    public List<MemoryManager> divide(int slots) {
        if (slots < 1) {
            throw new IllegalArgumentException("Memory is divided among at least one slot, not " + slots + ".");
        }
        synchronized (store) {
            requireOpen();
            long share = available() / slots;
            List<MemoryManager> parts = new ArrayList<>(slots);
            for (int slot = 0; slot < slots; slot++) {
                parts.add(account("slot " + slot).lendPart(share));
            }
            return parts;
        }
    }

    /**
     * A lease on the resource of this name, such as a cache that all operators in a slot use. The first lease reserves
     * {@code bytes} and creates the resource; closing the last closes it and ends the reservation.
     */
    public <T extends AutoCloseable> SharedResource<T> share(
            String name, Class<T> type, long bytes, ResourceFactory<? extends T> factory) throws Exception {
        return sharedResources.lease(name, type, bytes, factory);
    }

    /** Throws {@link IllegalStateException}, naming each owner and what it holds, unless everything has come back. */
    public void verifyEmpty() {
        synchronized (store) {
            if (!accounts.isEmpty()) {
                throw new IllegalStateException("Managed memory was not released: " + holders() + ".");
            }
        }
    }

    /** Takes back everything and refuses further requests. To find leaks, call {@link #verifyEmpty} first. */
    @Override
    public void close() {
        synchronized (store) {
            if (closed) {
                return;
            }
            closed = true;
            List.copyOf(accounts.values()).forEach(Account::releaseAll);
            if (parent == null) {
                store.dropIdlePages();
            } else {
                parent.takeBack(this);
            }
        }
    }

    private Account account(Object owner) {
        Account account = accounts.get(owner);
        return account == null ? new Account(owner) : account;
    }

    private boolean hasRoom(long bytes) {
        requireOpen();
        return notNegative(bytes) <= budget - used;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("The memory manager is closed.");
        }
    }

    private void requireRoom(Object owner, long bytes) throws MemoryAllocationException {
        if (!hasRoom(bytes)) {
            throw new MemoryAllocationException(
                    "%s needs %d bytes of managed memory, but %d of %d are free%s. Raise the budget to at least %d."
                            .formatted(
                                    owner,
                                    bytes,
                                    budget - used,
                                    budget,
                                    accounts.isEmpty() ? "" : " (" + holders() + ")",
                                    used + bytes));
        }
    }

    private String holders() {
        return accounts.values().stream().map(Account::toString).collect(Collectors.joining("; "));
    }

    private static long notNegative(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("A size must not be negative: " + bytes + " bytes.");
        }
        return bytes;
    }

    /** What one owner holds. It is on the books only while that is something. */
    private final class Account implements MemorySegment.Lender {
        private final Object owner;
        private final Set<MemorySegment> pages = new HashSet<>();
        private final List<MemoryManager> parts = new ArrayList<>();
        private long reserved;
        private long total;

        Account(Object owner) {
            this.owner = owner;
        }

        MemorySegment lendPage() {
            MemorySegment page = new MemorySegment(this, store.take());
            pages.add(page);
            book(store.pageSize);
            return page;
        }

        @Override
        public void takeBack(MemorySegment page, ByteBuffer bytes) {
            synchronized (store) {
                store.giveBack(bytes);
                if (pages.remove(page)) {
                    book(-store.pageSize);
                }
            }
        }

        MemoryManager lendPart(long bytes) {
            MemoryManager part = new MemoryManager(store, bytes, this);
            parts.add(part);
            book(bytes);
            return part;
        }

        void takeBack(MemoryManager part) {
            parts.remove(part);
            book(-part.budget);
        }

        void reserve(long bytes) {
            reserved += bytes;
            store.reserve(bytes);
            book(bytes);
        }

        void releaseAll() {
            List.copyOf(pages).forEach(MemorySegment::releaseIfHeld);
            List.copyOf(parts).forEach(MemoryManager::close);
            reserve(-reserved);
        }

        private void book(long bytes) {
            total += bytes;
            used += bytes;
            if (total == 0 && parts.isEmpty()) {
                accounts.remove(owner);
            } else {
                accounts.putIfAbsent(owner, this);
            }
        }

        @Override
        public String toString() {
            return "%s holds %d bytes, %d pages among them".formatted(owner, total, pages.size());
        }
    }
}
