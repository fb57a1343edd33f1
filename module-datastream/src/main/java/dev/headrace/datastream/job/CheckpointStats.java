package dev.headrace.datastream.job;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job's checkpoints and savepoints, over all its restarts.
 *
 * @param enabled whether the job takes checkpoints by itself
 * @param recent the last hundred that completed, oldest first
 */
public record CheckpointStats(
        boolean enabled,
        long completed,
        long failed,
        List<Completed> recent,
        @Nullable Pending pending,
        @Nullable String lastFailure) {
    public CheckpointStats {
        recent = List.copyOf(recent);
    }

    /** A stored checkpoint. Its bytes include the files that it shares with earlier ones. */
    public record Completed(long id, boolean savepoint, Instant started, Duration duration, long bytes) {}

    /** The checkpoint that is being taken. */
    public record Pending(long id, Instant started) {}
}
