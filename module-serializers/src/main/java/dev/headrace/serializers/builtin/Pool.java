package dev.headrace.serializers.builtin;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lends objects that serve one thread at a time. Unlike a thread-local, it keeps nothing alive beyond its owner, and a
 * thread may borrow again before it has given back. An object whose use failed is simply not given back.
 */
public final class Pool<T> {
    private static final int SLOTS = 32;
    // Each slot has a cache line to itself.
    private static final int SPACING = 16;

    private final AtomicReferenceArray<@Nullable T> idle = new AtomicReferenceArray<>(SLOTS * SPACING);
    private final Supplier<T> supplier;

    public Pool(Supplier<T> supplier) {
        this.supplier = supplier;
    }

    public T borrow() {
        T spare = idle.getAndSet(slot(), null);
        return spare == null ? supplier.get() : spare;
    }

    public void giveBack(T borrowed) {
        idle.setRelease(slot(), borrowed);
    }

    private static int slot() {
        return (System.identityHashCode(Thread.currentThread()) & (SLOTS - 1)) * SPACING;
    }
}
