package dev.headrace.datastream.job;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** One operator of a chain. Its id is unique within the job, and its name need not be. */
public record OperatorStats(int id, String name, List<Subtask> subtasks) {
    public OperatorStats {
        subtasks = List.copyOf(subtasks);
    }

    public long lateRecords() {
        return subtasks.stream().mapToLong(Subtask::lateRecords).sum();
    }

    public long rejectedRecords() {
        return subtasks.stream().mapToLong(Subtask::rejectedRecords).sum();
    }

    /**
     * The operator in one subtask.
     *
     * @param watermark empty before the first, and {@link Long#MAX_VALUE} once the input has ended
     * @param watermarkLag how far the watermark is behind the clock; empty before the first and after the last
     * @param lateRecords dropped because their time had passed
     * @param rejectedRecords those that a source sent to its dead letters
     * @param stateBytes its part of the latest checkpoint or savepoint; empty before the first
     */
    public record Subtask(
            int index,
            OptionalLong watermark,
            Optional<Duration> watermarkLag,
            long lateRecords,
            long rejectedRecords,
            OptionalLong stateBytes,
            List<MetricReading> metrics) {
        public Subtask {
            metrics = List.copyOf(metrics);
        }
    }
}
