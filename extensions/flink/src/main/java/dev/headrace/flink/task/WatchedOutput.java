package dev.headrace.flink.task;

import dev.headrace.datastream.spi.operator.Output;

/** Notes the time that goes into an exchange. A template. */
final class WatchedOutput<T> implements Output<T> {
    private final Output<T> exchange;
    private final ShownTime.Latest latest;

    WatchedOutput(Output<T> exchange, ShownTime.Latest latest) {
        this.exchange = exchange;
        this.latest = latest;
    }

    @Override
    public void collect(T value, long timestamp) {
        exchange.collect(value, timestamp);
    }

    @Override
    public void watermark(long time) {
        latest.time = time;
        exchange.watermark(time);
    }

    @Override
    public void idle(boolean idle) {
        latest.idle = idle;
        exchange.idle(idle);
    }
}
