package dev.headrace.datastream.runtime.state;

import org.jspecify.annotations.Nullable;

/** A template. */
final class HeapWakeUps<V> implements WakeUps<V> {
    private final HeapTable<?, V> table;
    private final TimeHeap heap = new TimeHeap();

    HeapWakeUps(HeapTable<?, V> table) {
        this.table = table;
        table.addSleepersTo(heap);
    }

    @Override
    public void add(long time) {
        table.addCurrentKeyTo(heap, time);
    }

    @Override
    public boolean isDue(long time) {
        return heap.isDue(time);
    }

    @Override
    public long earliest() {
        return heap.earliest();
    }

    @Override
    public @Nullable V takeEarliest() {
        V value = table.seekEarliestOf(heap);
        heap.removeEarliest();
        return value;
    }
}
