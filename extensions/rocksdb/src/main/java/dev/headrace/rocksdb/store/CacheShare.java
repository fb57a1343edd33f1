package dev.headrace.rocksdb.store;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * How much heap one write-back cache may take. Those of a JVM have equal parts of a fifth of the heap.
 *
 * <p><b>Thread:</b> any.
 */
final class CacheShare implements AutoCloseable {
    private static final long FOR_ALL = Runtime.getRuntime().maxMemory() / 5;
    private static final AtomicInteger CACHES = new AtomicInteger();

    private final long most;

    CacheShare(long most) {
        this.most = most;
        CACHES.incrementAndGet();
    }

    boolean isExceededBy(long bytes) {
        return bytes > most || bytes * CACHES.get() > FOR_ALL;
    }

    @Override
    public void close() {
        CACHES.decrementAndGet();
    }
}
