package dev.headrace.memory;

import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/** One user's lease on a resource from {@link MemoryManager#share}. Closing it twice is harmless. */
public final class SharedResource<T> implements Closeable {
    private final T resource;
    private final long bytes;
    private final Closeable endOfLease;
    private final AtomicBoolean closed = new AtomicBoolean();

    SharedResource(T resource, long bytes, Closeable endOfLease) {
        this.resource = resource;
        this.bytes = bytes;
        this.endOfLease = endOfLease;
    }

    public T get() {
        if (closed.get()) {
            throw new IllegalStateException("This lease is closed; ask the memory manager for a new one.");
        }
        return resource;
    }

    /** The bytes reserved for the resource, which the first lease chose. */
    public long bytes() {
        return bytes;
    }

    @Override
    public void close() throws IOException {
        if (!closed.getAndSet(true)) {
            endOfLease.close();
        }
    }
}
