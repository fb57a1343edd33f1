package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.config.CheckpointingOptions;
import dev.headrace.datastream.config.ConfigOption;
import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.config.ReadableConfig;
import dev.headrace.datastream.config.StateRecoveryOptions;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.monitor.CheckpointLog;
import dev.headrace.datastream.runtime.storage.CheckpointStore;
import dev.headrace.datastream.runtime.storage.PendingCheckpoint;
import dev.headrace.datastream.runtime.storage.RestorePlan;
import dev.headrace.datastream.runtime.storage.StoragePath;
import dev.headrace.datastream.runtime.storage.StoredCheckpoint;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.support.Log;
import java.io.IOException;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/**
 * What outlives the attempts of a job that has checkpoints, savepoints or restarts: its store, its restart policy, and the
 * thread that coordinates. Only that thread and the writers touch the storage, so no other stalls with it.
 *
 * <p><b>Thread:</b> the caller's until the first attempt starts, and then {@link #thread}.
 */
final class Recovery {
    private final StreamGraph graph;
    private final ReadableConfig settings;
    private final RestartPolicy restarts;
    private final ScheduledThreadPoolExecutor thread;
    private final NavigableMap<Long, JobReport> totalsByCheckpoint = new TreeMap<>();
    private final CheckpointLog log = new CheckpointLog();
    private @Nullable CheckpointStore store;
    // The savepoint that this line of checkpoints started from.
    private @Nullable String origin;
    private long lastId;
    // The newest checkpoint in the store on which this process has acted.
    private long reliedOn;
    private boolean interruptedDrain;

    Recovery(StreamGraph graph, JobExecutor.Failures failures) {
        this.graph = graph;
        settings = graph.config().getSettings();
        restarts = new RestartPolicy(graph.config());
        thread = new JobExecutor("headrace checkpoints", 1, failures);
    }

    /** Whether a job needs one from its start. Any other gets one with its first savepoint. */
    static boolean isNeeded(ExecutionConfig config) {
        ReadableConfig settings = config.getSettings();
        return config.isCheckpointingEnabled()
                || isDurable(config)
                || settings.getOptional(StateRecoveryOptions.SAVEPOINT_PATH).isPresent()
                || new RestartPolicy(config).mayRestart();
    }

    /** Whether the job's checkpoints outlive its process. */
    static boolean isDurable(ExecutionConfig config) {
        return config.hasSettings()
                && config.getSettings()
                        .getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY)
                        .isPresent();
    }

    ScheduledExecutorService thread() {
        return thread;
    }

    /** Answers false if the job has ended, so that the work will never run. */
    synchronized boolean tryExecute(Runnable work) {
        if (thread.isShutdown()) {
            return false;
        }
        thread.execute(work);
        return true;
    }

    /** Any thread may read it. */
    CheckpointLog log() {
        return log;
    }

    RestartPolicy restarts() {
        return restarts;
    }

    /** What the next attempt starts from, or null for nothing. */
    @Nullable
    RestorePlan plan() throws IOException {
        StoragePath savepoint = location(StateRecoveryOptions.SAVEPOINT_PATH);
        if (graph.config().isBatch()) {
            if (savepoint != null) {
                throw new InvalidProgramException(
                        "A job in batch mode cannot start from a savepoint. Use STREAMING, or remove "
                                + StateRecoveryOptions.SAVEPOINT_PATH.key() + ".");
            }
            return null;
        }
        boolean stored = store != null || isDurable(graph.config());
        StoredCheckpoint start = stored ? latest() : null;
        // A command that is run again after a crash still names the savepoint, but output has moved on since.
        if (savepoint == null || (start != null && Origins.descendsFrom(start, savepoint))) {
            origin = start == null ? null : start.origin();
            interruptedDrain = start != null && start.manifest().drained();
            reliedOn = start == null ? 0 : start.id();
        } else {
            start = StoredCheckpoint.read(savepoint);
            origin = Origins.of(start);
        }
        if (start == null) {
            return null;
        }
        lastId = Math.max(lastId, start.id());
        boolean drop = requireNonNull(settings.get(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE));
        RestorePlan plan = RestorePlan.of(start, graph, drop);
        Log.info("The job \"%s\" resumes from checkpoint %d in %s."
                .formatted(graph.jobName(), start.id(), start.path()));
        if (interruptedDrain) {
            Log.warn("The job \"%s\" was being drained, so this run completes that, reads nothing and ends."
                    .formatted(graph.jobName()));
        }
        return plan;
    }

    private @Nullable StoredCheckpoint latest() throws IOException {
        StoredCheckpoint latest = store().latest();
        if (reliedOn > (latest == null ? 0 : latest.id())) {
            throw new IOException(
                    ("Checkpoint %d has been removed from %s while the job ran. Starting from an earlier point would repeat output that is "
                                    + "committed. Put the checkpoint back, or accept the repeats and start the job again.")
                            .formatted(reliedOn, store().folder()));
        }
        return latest;
    }

    /** Whether the last {@link #plan} is of a drain that did not end. Reading on would meet windows that have fired. */
    boolean resumesDrain() {
        return interruptedDrain;
    }

    private @Nullable StoragePath location(ConfigOption<String> option) throws IOException {
        String text = settings.get(option);
        return text == null ? null : StoragePath.parse(text, settings);
    }

    private CheckpointStore store() throws IOException {
        if (store == null) {
            store = CheckpointStore.open(
                    graph.jobName(),
                    location(CheckpointingOptions.CHECKPOINTS_DIRECTORY),
                    requireNonNull(settings.get(CheckpointingOptions.MAX_RETAINED_CHECKPOINTS)),
                    Path.of(graph.config().getTempDirectories().get(0)));
        }
        return store;
    }

    long nextId() {
        lastId = Math.max(lastId + 1, store == null ? 0 : store.nextId());
        return lastId;
    }

    PendingCheckpoint begin(SnapshotRequest request, @Nullable StoragePath savepointParent) throws IOException {
        return store().begin(graph, request, origin, savepointParent);
    }

    /** Called before a checkpoint is published, since one that fails to be may count all the same. */
    void keepTotals(long checkpointId, JobReport atStart, JobReport since) {
        JobReport totals = new JobReport();
        totals.addAll(atStart);
        totals.addAll(since);
        totalsByCheckpoint.put(checkpointId, totals);
    }

    void published(long checkpointId) {
        reliedOn = checkpointId;
        totalsByCheckpoint.headMap(checkpointId).clear();
    }

    /** What this process had counted at a checkpoint. */
    JobReport totalsAt(long checkpointId) {
        return totalsByCheckpoint.getOrDefault(checkpointId, new JobReport());
    }

    /** With {@code forget}, the job's next run starts afresh. */
    void close(boolean forget) throws IOException {
        synchronized (this) {
            thread.shutdown();
        }
        try (CheckpointStore closing = store) {
            if (forget && closing != null) {
                closing.markFinished();
            }
        }
    }
}
