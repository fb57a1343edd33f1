package dev.headrace.datastream.runtime.monitor;

import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.spi.operator.Vitals;
import dev.headrace.network.WaitTime;
import java.util.Arrays;
import java.util.List;

/**
 * What a task counts as it runs: once per buffer or wait, never per record.
 *
 * <p><b>Thread:</b> the task's counts, and any reads. The lock is never held while the task works or waits.
 */
public final class TaskMeter {
    public final WaitTime idle = new WaitTime();
    public final WaitTime backPressure = new WaitTime();

    private final ExecutionGraph.Subtask subtask;
    private final long[] recordsByChannel;
    private final long[] bytesByChannel;
    private final long startNanos = System.nanoTime();
    private long watermark = Long.MIN_VALUE;
    // Negative until the task ends.
    private long ranNanos = -1;

    public TaskMeter(ExecutionGraph.Subtask subtask) {
        this.subtask = subtask;
        recordsByChannel = new long[subtask.inputChannels().size()];
        bytesByChannel = new long[recordsByChannel.length];
    }

    public synchronized void hasRead(int channel, int moreRecords, long bytesInAll, long inputWatermark) {
        recordsByChannel[channel] += moreRecords;
        // A batch task hears of each channel's end from a second gate too, which has had no bytes.
        bytesByChannel[channel] = Math.max(bytesByChannel[channel], bytesInAll);
        watermark = inputWatermark;
    }

    public synchronized long recordsRead() {
        return Arrays.stream(recordsByChannel).sum();
    }

    public synchronized void end() {
        idle.end();
        ranNanos = System.nanoTime() - startNanos;
    }

    /** {@code operators} are in the order of the chain. */
    public synchronized TaskReading read(List<Vitals> operators) {
        long idleNanos = idle.nanos();
        long heldNanos = backPressure.nanos();
        long total = ranNanos < 0 ? System.nanoTime() - startNanos : ranNanos;
        return new TaskReading(
                subtask,
                ranNanos < 0,
                recordsByChannel.clone(),
                bytesByChannel.clone(),
                watermark,
                Math.max(0, total - idleNanos - heldNanos),
                idleNanos,
                heldNanos,
                operators);
    }
}
