package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.spi.graph.OperatorOutline;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.memory.WorkFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The checkpoints of one job, in a {@link JobFolder} that no other run uses meanwhile. One is pending at a time.
 *
 * <p><b>Thread:</b> any.
 */
public final class CheckpointStore implements Closeable {
    private final StoragePath folder;
    private final int retained;
    private final FolderClaim claim;

    // Guarded by this.
    private long lastId;
    private boolean closed;
    private @Nullable StoredCheckpoint lastPublished;
    private @Nullable StreamGraph outlined;
    private List<OperatorOutline> outlines = List.of();

    private CheckpointStore(StoragePath folder, int retained, FolderClaim claim) {
        this.folder = folder;
        this.retained = Math.max(1, retained);
        this.claim = claim;
    }

    /** With no {@code directory}, the checkpoints are in a private folder that goes with the store. */
    public static CheckpointStore open(
            String jobName, @Nullable StoragePath directory, int retained, Path tempDirectory) throws IOException {
        if (directory == null) {
            WorkFolder temporary = WorkFolder.create(List.of(tempDirectory.toString()));
            return new CheckpointStore(StoragePath.of(temporary.path(), false), 1, FolderClaim.unrivalled(temporary));
        }
        StoragePath folder;
        FolderClaim claim;
        try {
            folder = directory.resolve(JobFolder.nameFor(jobName)).makeWritable();
            claim = FolderClaim.take(folder.resolve("lock"));
        } catch (IOException e) {
            throw new IOException(
                    "Cannot keep checkpoints in %s: %s. Set execution.checkpointing.dir to a writable folder."
                            .formatted(directory, e),
                    e);
        }
        if (claim == null) {
            throw new IOException(
                    ("A job named \"%s\" is running already, and holds the checkpoints in %s. Stop it first,"
                                            + " or give this one another name or another execution.checkpointing.dir.")
                                    .formatted(jobName, folder)
                            + (folder.file() != null
                                    ? ""
                                    : " If it was killed, delete " + folder.resolve("lock") + "."));
        }
        CheckpointStore store = new CheckpointStore(folder, retained, claim);
        try {
            store.takeOver();
        } catch (IOException e) {
            claim.close();
            throw e;
        }
        return store;
    }

    /** The run before may still be writing, if its lock was deleted. So its ids are not used again, and its marks stay. */
    private synchronized void takeOver() throws IOException {
        lastId = new JobFolder(folder).highestId();
        tidy(listed -> listed.collect(0, true));
    }

    /** The checkpoint to resume from, as the store has it now. Null if there is none since the job last finished. */
    public synchronized @Nullable StoredCheckpoint latest() throws IOException {
        JobFolder found = list();
        if (found.newest() <= found.finished()) {
            return null;
        }
        StoragePath newest = folderOf(found.newest());
        // Output is about to be committed on the strength of it.
        newest.settle();
        lastPublished = StoredCheckpoint.in(newest);
        return lastPublished;
    }

    public StoragePath folder() {
        return folder;
    }

    private StoragePath folderOf(long id) {
        return folder.resolve(JobFolder.CHECKPOINT + id);
    }

    /** Above that of every checkpoint that the job has begun in this run, or left in its folder. */
    public synchronized long nextId() {
        return lastId + 1;
    }

    /** {@code origin} is the savepoint from which this line of checkpoints started. */
    public PendingCheckpoint begin(StreamGraph graph, SnapshotRequest request, @Nullable String origin)
            throws IOException {
        return begin(graph, request, origin, null);
    }

    /** A savepoint becomes the latest checkpoint too, since output may be committed on the strength of it. */
    public synchronized PendingCheckpoint begin(
            StreamGraph graph, SnapshotRequest request, @Nullable String origin, @Nullable StoragePath savepointParent)
            throws IOException {
        lastId = Math.max(lastId, request.checkpointId());
        StoragePath pending = folderOf(request.checkpointId());
        try {
            checkOpen();
            pending.resolve(JobFolder.INCOMPLETE).putIfAbsent();
            claim.check();
            BackendFiles files = new BackendFiles(pending, request.checkpointId(), lastPublished);
            return new PendingCheckpoint(this, pending, files, graph, request, origin, savepointParent);
        } catch (IOException e) {
            throw writeFailed(e);
        }
    }

    synchronized StoredCheckpoint publish(Manifest manifest) throws IOException {
        checkOpen();
        claim.check();
        StoredCheckpoint published = new StoredCheckpoint(folderOf(manifest.id()), manifest);
        published.putManifest();
        // Output must not be committed on a checkpoint that another run has passed over.
        claim.check();
        lastPublished = published;
        tidy(listed -> listed.collect(listed.oldestOf(retained), false));
        return published;
    }

    /** If the checkpoint has its manifest after all, it stays, and so do those before it. */
    synchronized void discardPending() {
        if (!closed) {
            tidy(listed -> listed.collect(0, true));
        }
    }

    /** The job has committed all its output, so its next run starts afresh. Ids go on rising. */
    public synchronized void markFinished() throws IOException {
        try {
            checkOpen();
            claim.check();
            if (lastId > 0 && !folder.resolve(JobFolder.FINISHED + lastId).putIfAbsent()) {
                folder.settle();
            }
        } catch (IOException e) {
            throw writeFailed(e);
        }
        lastPublished = null;
        tidy(listed -> {
            listed.collect(Long.MAX_VALUE, false);
            listed.deleteResults();
        });
    }

    /** Where a job keeps collected results that have not been read. They go when it finishes. */
    public static StoragePath resultsFolder(String jobName, StoragePath directory) {
        return directory.resolve(JobFolder.nameFor(jobName)).resolve(JobFolder.RESULTS);
    }

    /** No {@link PendingCheckpoint#write} may be under way, or follow. */
    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            try (claim) {
                tidy(listed -> listed.collect(0, false));
            }
        }
    }

    synchronized List<OperatorOutline> outlinesOf(StreamGraph graph) {
        if (!graph.equals(outlined)) {
            outlines = OperatorOutline.allOf(graph);
            outlined = graph;
        }
        return outlines;
    }

    IOException writeFailed(IOException cause) {
        Path disk = folder.file();
        String room = disk == null ? "" : ", where " + (disk.toFile().getUsableSpace() >> 20) + " MB are free";
        return new IOException("Cannot write a checkpoint in %s%s: %s".formatted(folder, room, cause), cause);
    }

    private void checkOpen() throws IOException {
        if (closed) {
            throw new IOException("the job has ended");
        }
    }

    /** Holds nothing of a later run's. */
    private JobFolder list() throws IOException {
        JobFolder listed = new JobFolder(folder);
        claim.check();
        return listed;
    }

    /** Failing to free space is no reason to fail the job. The next checkpoint tries again. */
    private void tidy(Tidying tidying) {
        try {
            tidying.run(list());
        } catch (IOException e) {
            Log.warn("Cannot remove what is no longer needed from " + folder + ": " + e);
        }
    }

    private interface Tidying {
        void run(JobFolder listed) throws IOException;
    }
}
