package dev.headrace.datastream.runtime.monitor;

import dev.headrace.datastream.job.CheckpointStats;
import dev.headrace.datastream.runtime.storage.Manifest;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What has become of a job's checkpoints. The coordinator writes, and any thread reads. */
public final class CheckpointLog {
    private static final int KEPT = 100;

    private final Deque<CheckpointStats.Completed> recent = new ArrayDeque<>();
    private long completed;
    private long failed;
    private CheckpointStats.@Nullable Pending pending;
    private @Nullable String lastFailure;
    private @Nullable String standingFailure;
    private @Nullable Manifest latest;

    public synchronized void begun(SnapshotRequest request) {
        pending = new CheckpointStats.Pending(request.checkpointId(), Instant.ofEpochMilli(request.timestamp()));
    }

    public synchronized void completed(StoredCheckpoint stored, long tookNanos) {
        Manifest manifest = stored.manifest();
        if (recent.size() == KEPT) {
            recent.remove();
        }
        recent.add(new CheckpointStats.Completed(
                manifest.id(),
                manifest.savepoint(),
                Instant.ofEpochMilli(manifest.timestamp()),
                Duration.ofNanos(tookNanos),
                stored.bytes()));
        latest = manifest;
        completed++;
        standingFailure = null;
        pending = null;
    }

    public synchronized void failed(String reason, boolean savepoint) {
        if (!savepoint) {
            standingFailure = reason;
        }
        failed++;
        lastFailure = reason;
        pending = null;
    }

    /** The tasks have stopped, which is no fault of the checkpoint's. */
    public synchronized void abandoned() {
        pending = null;
    }

    public synchronized CheckpointStats stats(boolean enabled) {
        return new CheckpointStats(enabled, completed, failed, List.copyOf(recent), pending, lastFailure);
    }

    /** Why the last checkpoint failed, unless one has completed since. A savepoint's failure does not count. */
    synchronized @Nullable String standingFailure() {
        return standingFailure;
    }

    synchronized OptionalLong stateBytes(int operator, int subtask) {
        return latest == null
                ? OptionalLong.empty()
                : OptionalLong.of(
                        latest.operators().get(operator).subtasks().get(subtask).bytes());
    }
}
