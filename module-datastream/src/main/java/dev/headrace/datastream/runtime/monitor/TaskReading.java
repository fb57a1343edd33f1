package dev.headrace.datastream.runtime.monitor;

import dev.headrace.datastream.runtime.graph.ExecutionGraph;
import dev.headrace.datastream.spi.graph.JobVertex;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.Vitals;
import java.util.Arrays;
import java.util.List;

/**
 * One task at one moment.
 *
 * @param watermark that of the exchanges that lead to it
 * @param operators in the order of the chain; empty until the chain is built
 */
@SuppressWarnings("ArrayRecordComponent")
public record TaskReading(
        ExecutionGraph.Subtask subtask,
        boolean running,
        long[] recordsByChannel,
        long[] bytesByChannel,
        long watermark,
        long busyNanos,
        long idleNanos,
        long backPressuredNanos,
        List<Vitals> operators) {
    JobVertex chain() {
        return subtask.vertex();
    }

    Vitals of(StreamNode operator) {
        for (int place = 0; place < operators.size(); place++) {
            if (chain().operators().get(place).id() == operator.id()) {
                return operators.get(place);
            }
        }
        return new Vitals();
    }

    long recordsIn() {
        return of(chain().head()).recordsRead + Arrays.stream(recordsByChannel).sum();
    }

    /** The part of the time since then that the task worked, from 0 to 1. */
    double busySince(TaskReading earlier) {
        long busy = busyNanos - earlier.busyNanos;
        long waited = idleNanos - earlier.idleNanos + backPressuredNanos - earlier.backPressuredNanos;
        return Math.max(0, Math.min(1, (double) busy / Math.max(1, busy + waited)));
    }
}
