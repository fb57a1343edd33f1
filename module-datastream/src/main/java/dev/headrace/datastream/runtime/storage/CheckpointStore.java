package dev.headrace.datastream.runtime.storage;

import dev.headrace.datastream.spi.graph.OperatorOutline;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.support.Log;
import dev.headrace.memory.WorkFolder;
import dev.headrace.memory.lock.LockedFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The checkpoints of one job, in a folder that no other job uses meanwhile. The names in the folder are the only record
 * of what counts: a checkpoint comes and goes by one atomic rename.
 *
 * <p><b>Thread:</b> any.
 */
public final class CheckpointStore implements Closeable {
    private static final String COMPLETE = "chk-";
    private static final String FINISHED = "finished-";
    private static final String RESULTS = "results";
    private static final String SCRAP = ".scrap-";

    private final Disk disk = Disk.current;
    private final Path folder;
    private final int retained;
    private final boolean durable;
    private final Closeable claim;

    // Guarded by this.
    private long lastId;
    private int scraps;
    private boolean closed;
    private @Nullable StoredCheckpoint lastPublished;
    private @Nullable StreamGraph outlined;
    private List<OperatorOutline> outlines = List.of();

    private CheckpointStore(Path folder, int retained, boolean durable, Closeable claim) {
        this.folder = folder;
        this.retained = Math.max(1, retained);
        this.durable = durable;
        this.claim = claim;
    }

    /** With no {@code directory}, the checkpoints are in a private folder that goes with the store. */
    public static CheckpointStore open(String jobName, @Nullable Path directory, int retained, Path tempDirectory)
            throws IOException {
        if (directory == null) {
            WorkFolder temporary = WorkFolder.create(List.of(tempDirectory.toString()));
            return new CheckpointStore(temporary.path(), 1, false, temporary);
        }
        Path folder;
        LockedFile lock;
        try {
            folder = Folders.create(directory.resolve(Folders.nameFor(jobName)));
            lock = LockedFile.tryLock(folder.resolve("lock"), StandardOpenOption.CREATE);
        } catch (IOException e) {
            throw new IOException(
                    "Cannot keep checkpoints in %s: %s. Set execution.checkpointing.dir to a writable folder."
                            .formatted(directory, e),
                    e);
        }
        if (lock == null) {
            throw new IOException(
                    ("A job named \"%s\" is running already, and holds the checkpoints in %s. Stop it first, or"
                                    + " give this one another name or another execution.checkpointing.dir.")
                            .formatted(jobName, folder));
        }
        CheckpointStore store = new CheckpointStore(folder, retained, true, lock);
        try {
            store.takeOver();
        } catch (IOException e) {
            lock.close();
            throw e;
        }
        return store;
    }

    private synchronized void takeOver() throws IOException {
        removeScrap();
        lastId = Math.max(newest(COMPLETE), newest(FINISHED));
    }

    /** The checkpoint to resume from, as the disk has it now. Null if there is none since the job last finished. */
    public synchronized @Nullable StoredCheckpoint latest() throws IOException {
        if (!Files.isDirectory(folder)) {
            return null;
        }
        long id = newest(COMPLETE);
        if (id <= newest(FINISHED)) {
            return null;
        }
        // Its writer may have stopped short of this, and output is about to be committed on the strength of it.
        syncFolder(folder);
        lastPublished = StoredCheckpoint.in(folder.resolve(COMPLETE + id));
        return lastPublished;
    }

    public Path folder() {
        return folder;
    }

    /** Above that of every checkpoint that the job has begun in this run, or completed in any. */
    public synchronized long nextId() {
        return lastId + 1;
    }

    /** {@code origin} is the savepoint from which this line of checkpoints started. */
    public PendingCheckpoint begin(StreamGraph graph, SnapshotRequest request, @Nullable String origin)
            throws IOException {
        return begin(graph, request, origin, null);
    }

    /** The savepoint becomes the latest checkpoint too, since output may be committed on the strength of it. */
    public PendingCheckpoint beginSavepoint(
            Path parent, StreamGraph graph, SnapshotRequest request, @Nullable String origin) throws IOException {
        return begin(graph, request, origin, SavepointExport.prepare(parent));
    }

    private synchronized PendingCheckpoint begin(
            StreamGraph graph, SnapshotRequest request, @Nullable String origin, @Nullable Path savepointParent)
            throws IOException {
        lastId = Math.max(lastId, request.checkpointId());
        try {
            return new PendingCheckpoint(this, graph, request, origin, savepointParent);
        } catch (IOException e) {
            throw writeFailed(e);
        }
    }

    /** The job has committed all its output, so its next run starts afresh. Ids go on rising. */
    public synchronized void markFinished() throws IOException {
        checkOpen();
        if (!durable) {
            return;
        }
        try {
            if (newest(FINISHED) < lastId) {
                disk.createFolder(folder.resolve(FINISHED + lastId));
            }
            syncFolder(folder);
        } catch (IOException e) {
            throw writeFailed(e);
        }
        lastPublished = null;
        discardAllBut(0, COMPLETE);
        discardAllBut(1, FINISHED);
        try {
            WorkFolder.delete(folder.resolve(RESULTS));
        } catch (IOException e) {
            Log.warn("Cannot remove old results from " + folder + ": " + e);
        }
    }

    /** Where a job keeps collected results that have not been read. They go when it finishes. */
    public static Path resultsFolder(String jobName, Path directory) {
        return directory.resolve(Folders.nameFor(jobName)).resolve(RESULTS);
    }

    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            try (claim) {
                removeScrap();
            }
        }
    }

    synchronized Path newPendingFolder(long id) throws IOException {
        checkOpen();
        Path pending = scrapName(id);
        disk.createFolder(pending);
        return pending;
    }

    synchronized StoredCheckpoint publish(Path pending, Manifest manifest) throws IOException {
        checkOpen();
        Path complete = folder.resolve(COMPLETE + manifest.id());
        syncFolder(pending);
        disk.rename(pending, complete);
        syncFolder(folder);
        StoredCheckpoint published = new StoredCheckpoint(complete, manifest);
        lastPublished = published;
        discardAllBut(retained, COMPLETE);
        return published;
    }

    synchronized @Nullable StoredCheckpoint lastPublished() {
        return lastPublished;
    }

    synchronized List<OperatorOutline> outlinesOf(StreamGraph graph) {
        if (!graph.equals(outlined)) {
            outlines = OperatorOutline.allOf(graph);
            outlined = graph;
        }
        return outlines;
    }

    Disk disk() {
        return disk;
    }

    void sync(Path file) throws IOException {
        if (durable) {
            disk.sync(file);
        }
    }

    private void syncFolder(Path path) throws IOException {
        if (durable) {
            disk.syncFolder(path);
        }
    }

    IOException writeFailed(IOException cause) {
        return new IOException(
                "Cannot write a checkpoint in %s, where %d MB are free: %s"
                        .formatted(folder, folder.toFile().getUsableSpace() >> 20, cause),
                cause);
    }

    private void checkOpen() throws IOException {
        if (closed) {
            throw new IOException("the job has ended");
        }
    }

    /** Failing to free space is no reason to fail the job. The next checkpoint tries again. */
    private void discardAllBut(int kept, String prefix) {
        try {
            List<Long> ids = ids(prefix);
            for (long id : ids.subList(Math.min(kept, ids.size()), ids.size())) {
                Path scrap = scrapName(id);
                disk.rename(folder.resolve(prefix + id), scrap);
                disk.delete(scrap);
            }
        } catch (IOException e) {
            Log.warn("Cannot remove an old checkpoint from " + folder + ": " + e);
        }
    }

    private void removeScrap() {
        try (DirectoryStream<Path> all = Files.newDirectoryStream(folder, SCRAP + "*")) {
            for (Path scrap : all) {
                disk.delete(scrap);
            }
        } catch (IOException e) {
            Log.warn("Cannot remove an unfinished checkpoint from " + folder + ": " + e);
        }
    }

    private Path scrapName(long id) {
        Path path;
        do {
            path = folder.resolve(SCRAP + id + "-" + scraps++);
        } while (Files.exists(path));
        return path;
    }

    private long newest(String prefix) throws IOException {
        List<Long> ids = ids(prefix);
        return ids.isEmpty() ? 0 : ids.get(0);
    }

    /** The newest first. */
    private List<Long> ids(String prefix) throws IOException {
        return List.copyOf(Folders.numbersIn(folder, prefix).descendingSet());
    }
}
