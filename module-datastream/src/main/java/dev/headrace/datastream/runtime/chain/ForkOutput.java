package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.spi.operator.Output;

/** Sends everything two ways. A template; more consumers make a tree of these, so that each call has one receiver. */
class ForkOutput<T> implements Output<T> {
    private final Output<T> first;
    private final Output<T> second;

    ForkOutput(Output<T> first, Output<T> second) {
        this.first = first;
        this.second = second;
    }

    @Override
    public void collect(T value, long timestamp) {
        first.collect(value, timestamp);
        second.collect(value, timestamp);
    }

    @Override
    public void collectLong(long value, long timestamp) {
        first.collectLong(value, timestamp);
        second.collectLong(value, timestamp);
    }

    @Override
    public void watermark(long time) {
        first.watermark(time);
        second.watermark(time);
    }

    @Override
    public void idle(boolean idle) {
        first.idle(idle);
        second.idle(idle);
    }
}
