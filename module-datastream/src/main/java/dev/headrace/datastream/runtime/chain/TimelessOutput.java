package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.spi.operator.Output;

/** Passes on an operator's records, but keeps its time, which starts again for each key, to itself. A template. */
class TimelessOutput<T> implements Output<T> {
    private final Output<T> next;

    TimelessOutput(Output<T> next) {
        this.next = next;
    }

    @Override
    public void collect(T value, long timestamp) {
        next.collect(value, timestamp);
    }

    @Override
    public void collectLong(long value, long timestamp) {
        next.collectLong(value, timestamp);
    }

    @Override
    public void watermark(long time) {}

    @Override
    public void idle(boolean idle) {}
}
