package dev.headrace.flink.task;

import dev.headrace.datastream.spi.support.WatermarkGroup;
import java.io.UncheckedIOException;

/**
 * A group that stands still while the JobManager does not answer, which Flink deals with. It must not seem to move on, since
 * a source learns from one whether the sinks have committed.
 */
final class LastAnswer implements WatermarkGroup {
    private final WatermarkGroup remote;
    private long slowest = Long.MIN_VALUE;

    LastAnswer(WatermarkGroup remote) {
        this.remote = remote;
    }

    @Override
    public synchronized long exchange(Object member, long time) {
        try {
            slowest = remote.exchange(member, time);
        } catch (UncheckedIOException unanswered) {
            // The member asks again.
        }
        return slowest;
    }
}
