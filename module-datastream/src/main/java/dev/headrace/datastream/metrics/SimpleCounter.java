package dev.headrace.datastream.metrics;

/** A counter for one thread. */
public class SimpleCounter implements Counter {
    private long count;

    public SimpleCounter() {}

    @Override
    public void inc(long amount) {
        count += amount;
    }

    @Override
    public long getCount() {
        return count;
    }
}
