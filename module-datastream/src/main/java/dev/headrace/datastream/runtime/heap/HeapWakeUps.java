package dev.headrace.datastream.runtime.heap;

import dev.headrace.datastream.spi.backend.StateBackend;
import dev.headrace.datastream.spi.state.WakeUps;
import dev.headrace.memory.jit.OutOfLine;
import org.jspecify.annotations.Nullable;

/** The wake-ups of a table on the heap. A template. */
class HeapWakeUps<V> implements WakeUps<V> {
    private static final int SPARE = 256;

    private final HeapTable<?, V> table;
    private final TimeHeap heap = new TimeHeap();
    // Taken from the heap together, so that their keys' state could be read ahead.
    private final TimeHeap soon = new TimeHeap();
    private final long[] keyTags = new long[StateBackend.READ_AHEAD];

    HeapWakeUps(HeapTable<?, V> table) {
        this.table = table;
        table.addSleepersTo(heap);
    }

    @Override
    public void add(long time) {
        if (heap.size() > 2 * table.size() + SPARE) {
            keepOnlyThoseThatCount();
        } else {
            table.addCurrentKeyTo(heap, time);
        }
    }

    @OutOfLine
    private void keepOnlyThoseThatCount() {
        heap.clear();
        soon.clear();
        table.addSleepersTo(heap);
    }

    @Override
    public boolean isDue(long time) {
        return soon.isDue(time) || heap.isDue(time);
    }

    @Override
    public long earliest() {
        return Math.min(soon.earliest(), heap.earliest());
    }

    @Override
    public @Nullable V takeEarliest() {
        if (soon.size() == 0 && table.isLarge()) {
            readAhead();
        }
        TimeHeap first = soon.isDue(heap.earliest()) ? soon : heap;
        V value = table.seekEarliestOf(first);
        first.removeEarliest();
        return value;
    }

    private void readAhead() {
        int count = 0;
        for (; count < keyTags.length && heap.size() > 0; count++) {
            keyTags[count] = heap.earliestTag();
            soon.add(heap.earliest(), heap.earliestTag(), heap.earliestKey());
            heap.removeEarliest();
        }
        table.readAhead(keyTags, count);
    }
}
