package dev.headrace.datastream.runtime.embedded;

import org.jspecify.annotations.Nullable;

/**
 * Heap that is kept back so that a job can close its operators and report its failure when the rest is full.
 *
 * <p><b>Thread:</b> any.
 */
final class HeapReserve {
    // G1 and ZGC hand out whole regions, so only an array that has some to itself frees anything.
    private static final int SIZE =
            (int) Math.min(32 << 20, Math.max(2 << 20, Runtime.getRuntime().maxMemory() / 2048));

    // Two, since whatever has filled the heap may go on and take the first.
    private static volatile byte @Nullable [] forTasks;
    private static volatile byte @Nullable [] forResult;

    private HeapReserve() {}

    /** Does nothing while the heap is tight: another job may be ending on what it has released. */
    static void fill() {
        Runtime jvm = Runtime.getRuntime();
        if (jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() < jvm.maxMemory() / 4) {
            return;
        }
        if (forResult == null) {
            forResult = new byte[SIZE];
        }
        if (forTasks == null) {
            forTasks = new byte[SIZE];
        }
    }

    static void releaseForTasks() {
        forTasks = null;
    }

    static void releaseAll() {
        forTasks = null;
        forResult = null;
    }
}
