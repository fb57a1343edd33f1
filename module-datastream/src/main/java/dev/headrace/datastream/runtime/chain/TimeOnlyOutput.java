package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.spi.operator.Output;

/** Passes an operator's time, but not its main records, to the consumers of a side output. */
final class TimeOnlyOutput<T> implements Output<T> {
    private final Output<?> side;

    TimeOnlyOutput(Output<?> side) {
        this.side = side;
    }

    @Override
    public void collect(T value, long timestamp) {}

    @Override
    public void watermark(long time) {
        side.watermark(time);
    }

    @Override
    public void idle(boolean idle) {
        side.idle(idle);
    }
}
