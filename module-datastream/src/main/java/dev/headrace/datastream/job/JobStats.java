package dev.headrace.datastream.job;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * What a job was doing at one moment. Counts and times are totals since the tasks last started, so a rate is the
 * difference between two of these with the same number of {@code restarts}.
 *
 * @param runtime since the job started; it stops growing when the job ends
 * @param chains each before those that it feeds
 * @param progress from 0 to 1, if all sources are bounded and can tell how far they have read
 * @param lastFailure what caused the latest restart or ended the job, which a cancellation does not count as
 */
public record JobStats(
        JobID id,
        String name,
        JobStatus status,
        Instant time,
        Duration runtime,
        List<ChainStats> chains,
        List<EdgeStats> edges,
        CheckpointStats checkpoints,
        MemoryStats memory,
        OptionalDouble progress,
        int restarts,
        @Nullable Failure lastFailure) {
    public JobStats {
        chains = List.copyOf(chains);
        edges = List.copyOf(edges);
    }

    /** The operators of all chains. */
    public List<OperatorStats> operators() {
        return chains.stream().flatMap(chain -> chain.operators().stream()).toList();
    }

    /** The records that all sources have read. */
    public long recordsRead() {
        return chains.stream()
                .filter(ChainStats::source)
                .mapToLong(ChainStats::recordsIn)
                .sum();
    }

    /** A failure, as text. */
    public record Failure(Instant time, String message, String stackTrace) {}
}
