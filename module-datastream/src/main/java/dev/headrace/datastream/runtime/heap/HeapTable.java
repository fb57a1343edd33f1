package dev.headrace.datastream.runtime.heap;

import dev.headrace.datastream.spi.state.KeyTable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A {@link KeyTable} on the heap, which can make others of its own copy of the class. */
interface HeapTable<K, V> extends KeyTable<K, V> {
    int size();

    /** Adds the current key, which must have a value, in the form that the table keeps it in. */
    void addCurrentKeyTo(TimeHeap heap, long time);

    @Nullable
    V seekEarliestOf(TimeHeap heap);

    /** Leaves the cursor undefined. */
    void clear();

    HeapTable<K, V> emptyLike(int expected);

    /** As {@link #forEach}, with the hash that decides each key's group. The cursor stays where it is. */
    void scan(Scanner<K, V> scanner) throws IOException;

    /** As {@code StateBackend.readAhead}. The cursor stays where it is. */
    void readAhead(long[] keyTags, int count);

    /** Whether the table has outgrown the processor's caches. */
    boolean isLarge();

    /** Gives every key the wake-up that its value asks for. The values must be {@code WakeUps.Sleeper}s. */
    void addSleepersTo(TimeHeap heap);

    /** From now on the walk stays valid when entries move.  */
    void keepUp(Walk walk);

    /** Moves the walk and the cursor to the next entry and returns its value, or null at the end. */
    @Nullable
    V advance(Walk walk);

    /** A place among the entries, from which to go on after the table has changed. */
    final class Walk {
        /** The number of the entry that was passed last. */
        int passed;

        @Nullable
        Walk another;

        void restart() {
            passed = 0;
        }
    }

    @FunctionalInterface
    interface Scanner<K, V> {
        void visit(K key, int hash, V value) throws IOException;
    }
}
