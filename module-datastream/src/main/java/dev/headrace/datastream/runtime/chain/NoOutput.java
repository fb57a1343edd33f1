package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.spi.operator.Output;

/** The output of an operator that has no consumer. */
final class NoOutput<T> implements Output<T> {
    @Override
    public void collect(T value, long timestamp) {}

    @Override
    public void watermark(long time) {}

    @Override
    public void idle(boolean idle) {}
}
