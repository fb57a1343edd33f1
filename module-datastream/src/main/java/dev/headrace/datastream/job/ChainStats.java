package dev.headrace.datastream.job;

import java.time.Duration;
import java.util.List;

/**
 * Operators that run on one thread in each subtask. Records are counted where they enter and leave a chain, not between
 * its operators.
 *
 * @param id that of its first operator
 * @param source whether its first operator is a source
 * @param operators each before those that it feeds
 */
public record ChainStats(int id, String name, boolean source, List<OperatorStats> operators, List<Subtask> subtasks) {
    public ChainStats {
        operators = List.copyOf(operators);
        subtasks = List.copyOf(subtasks);
    }

    public long recordsIn() {
        return subtasks.stream().mapToLong(Subtask::recordsIn).sum();
    }

    public long recordsOut() {
        return subtasks.stream().mapToLong(Subtask::recordsOut).sum();
    }

    /**
     * One thread. The three times add up to how long it has run.
     *
     * @param recordsIn read from exchanges, or by the source
     * @param bytesIn read from exchanges
     * @param recordsOut what other chains have read from this subtask
     * @param idle waiting for input
     * @param backPressured waiting for a slower consumer
     */
    public record Subtask(
            int index,
            boolean running,
            long recordsIn,
            long bytesIn,
            long recordsOut,
            long bytesOut,
            Duration busy,
            Duration idle,
            Duration backPressured) {}
}
