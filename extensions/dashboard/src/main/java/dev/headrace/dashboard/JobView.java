package dev.headrace.dashboard;

import dev.headrace.datastream.job.ChainStats;
import dev.headrace.datastream.job.CheckpointStats;
import dev.headrace.datastream.job.Finding;
import dev.headrace.datastream.job.JobStats;
import dev.headrace.datastream.job.JobStatus;
import dev.headrace.datastream.job.OperatorStats;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that changes on the page, which gets it as JSON. Times are in milliseconds, and rates in records a second.
 *
 * @param edgeRates in the order of {@link JobStats#edges}
 * @param findings null until the job has been diagnosed
 */
record JobView(
        String id,
        String name,
        JobStatus status,
        long runtime,
        int restarts,
        @Nullable Double progress,
        long read,
        double readRate,
        List<Chain> chains,
        List<Double> edgeRates,
        Checkpoints checkpoints,
        @Nullable List<Finding> findings,
        JobStats.@Nullable Failure lastFailure,
        List<History.Point> history) {

    /** Busy and back-pressured time are shares, from 0 to 1. */
    record Chain(int id, int parallelism, double rate, double busy, double backPressured, List<Operator> operators) {}

    record Operator(
            int id,
            String name,
            @Nullable Long lag,
            long late,
            long rejected,
            @Nullable Long stateBytes) {}

    record Checkpoints(
            boolean enabled,
            long completed,
            long failed,
            List<Checkpoint> recent,
            @Nullable String lastFailure) {}

    record Checkpoint(long time, long duration, long bytes) {}

    static JobView of(Interval recent, @Nullable List<Finding> findings, List<History.Point> history) {
        JobStats stats = recent.last();
        return new JobView(
                stats.id().toString(),
                stats.name(),
                stats.status(),
                stats.runtime().toMillis(),
                stats.restarts(),
                stats.progress().isPresent() ? stats.progress().getAsDouble() : null,
                stats.recordsRead(),
                recent.perSecond(JobStats::recordsRead),
                IntStream.range(0, stats.chains().size())
                        .mapToObj(index -> chain(recent, index))
                        .toList(),
                IntStream.range(0, stats.edges().size())
                        .mapToObj(index ->
                                recent.perSecond(all -> all.edges().get(index).records()))
                        .toList(),
                checkpoints(stats.checkpoints()),
                findings,
                stats.lastFailure(),
                history);
    }

    private static Chain chain(Interval recent, int index) {
        ChainStats chain = recent.last().chains().get(index);
        return new Chain(
                chain.id(),
                chain.subtasks().size(),
                recent.perSecond(stats -> stats.chains().get(index).recordsIn()),
                recent.largestShare(index, ChainStats.Subtask::busy),
                recent.largestShare(index, ChainStats.Subtask::backPressured),
                chain.operators().stream().map(JobView::operator).toList());
    }

    private static Checkpoints checkpoints(CheckpointStats stats) {
        List<Checkpoint> recent = stats.recent().stream()
                .map(one -> new Checkpoint(
                        one.started().toEpochMilli(), one.duration().toMillis(), one.bytes()))
                .toList();
        return new Checkpoints(stats.enabled(), stats.completed(), stats.failed(), recent, stats.lastFailure());
    }

    private static Operator operator(OperatorStats operator) {
        return new Operator(
                operator.id(),
                operator.name(),
                History.largestLag(Stream.of(operator)),
                operator.lateRecords(),
                operator.rejectedRecords(),
                operator.subtasks().stream()
                        .flatMap(subtask -> subtask.stateBytes().stream().boxed())
                        .reduce(Long::sum)
                        .orElse(null));
    }
}
