package dev.headrace.datastream.metrics;

import java.util.concurrent.atomic.LongAdder;

/** A counter that any thread may change, such as those that complete asynchronous requests. */
public class ThreadSafeSimpleCounter implements Counter {
    private final LongAdder count = new LongAdder();

    public ThreadSafeSimpleCounter() {}

    @Override
    public void inc(long amount) {
        count.add(amount);
    }

    @Override
    public long getCount() {
        return count.sum();
    }
}
