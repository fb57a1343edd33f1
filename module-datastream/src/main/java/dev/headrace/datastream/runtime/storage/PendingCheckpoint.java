package dev.headrace.datastream.runtime.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.headrace.datastream.runtime.storage.Manifest.FileEntry;
import dev.headrace.datastream.runtime.storage.Manifest.FilesEntry;
import dev.headrace.datastream.runtime.storage.Manifest.GroupEntry;
import dev.headrace.datastream.runtime.storage.Manifest.KeyedEntry;
import dev.headrace.datastream.runtime.storage.Manifest.ListEntry;
import dev.headrace.datastream.runtime.storage.Manifest.OperatorEntry;
import dev.headrace.datastream.runtime.storage.Manifest.SubtaskEntry;
import dev.headrace.datastream.spi.graph.OperatorOutline;
import dev.headrace.datastream.spi.graph.StreamGraph;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.snapshot.FilesPart;
import dev.headrace.datastream.spi.snapshot.KeyedPart;
import dev.headrace.datastream.spi.snapshot.ListPart;
import dev.headrace.datastream.spi.snapshot.OperatorSnapshot;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint that is being written, in a folder whose name no restore looks at.
 *
 * <p><b>Thread:</b> any, and several may {@link #write} at once.
 */
public final class PendingCheckpoint {
    private final CheckpointStore store;
    private final Disk disk;
    private final StreamGraph graph;
    private final SnapshotRequest request;
    private final @Nullable String origin;
    private final @Nullable Path savepointParent;
    private final Path folder;
    private final DataFile data;
    private final Map<List<Integer>, SubtaskEntry> written = new ConcurrentHashMap<>();
    private final AtomicInteger fileCount = new AtomicInteger();
    private final @Nullable StoredCheckpoint previous;
    private final Map<String, FileEntry> previousFiles = new HashMap<>();
    private volatile boolean drained;

    PendingCheckpoint(
            CheckpointStore store,
            StreamGraph graph,
            SnapshotRequest request,
            @Nullable String origin,
            @Nullable Path savepointParent)
            throws IOException {
        this.store = store;
        this.disk = store.disk();
        this.graph = graph;
        this.request = request;
        this.origin = origin;
        this.savepointParent = savepointParent;
        previous = store.lastPublished();
        if (previous != null) {
            for (FileEntry file : previous.manifest().files()) {
                if (file.contentId() != null) {
                    previousFiles.put(file.contentId(), file);
                }
            }
        }
        folder = store.newPendingFolder(request.checkpointId());
        data = new DataFile(disk, folder);
    }

    /** Stores the snapshot and closes it, also on failure. A subtask that is not written has no state. */
    public void write(StreamNode node, int subtask, OperatorSnapshot snapshot) throws IOException {
        try (snapshot) {
            DataFile.Stream bytes = data.new Stream();
            List<ListEntry> lists = new ArrayList<>();
            for (ListPart list : snapshot.lists()) {
                lists.add(writeList(list, bytes));
            }
            List<KeyedEntry> keyed = new ArrayList<>();
            for (KeyedPart part : snapshot.keyed()) {
                keyed.add(writeKeyed(part, bytes));
            }
            FilesPart files = snapshot.files();
            written.put(
                    List.of(node.id(), subtask),
                    new SubtaskEntry(bytes.finish(), lists, keyed, files == null ? null : writeFiles(files)));
        } catch (IOException e) {
            throw store.writeFailed(e);
        }
    }

    private static ListEntry writeList(ListPart list, DataFile.Stream bytes) throws IOException {
        long start = bytes.position();
        DataOutputStream target = new DataOutputStream(bytes);
        for (byte[] element : list.elements()) {
            target.writeInt(element.length);
            target.write(element);
        }
        return new ListEntry(list.header(), list.distribution(), list.elements().size(), bytes.since(start));
    }

    private static KeyedEntry writeKeyed(KeyedPart part, DataFile.Stream bytes) throws IOException {
        List<GroupEntry> groups = new ArrayList<>();
        for (int group : part.groups()) {
            long start = bytes.position();
            long entries = part.writeGroup(group, bytes);
            if (entries > 0) {
                groups.add(new GroupEntry(group, entries, bytes.since(start)));
            }
        }
        return new KeyedEntry(part.header(), groups);
    }

    private FilesEntry writeFiles(FilesPart part) throws IOException {
        List<FileEntry> files = new ArrayList<>();
        for (FilesPart.LocalFile file : part.files()) {
            files.add(writeFile(file));
        }
        return new FilesEntry(part.backend(), part.headers(), part.details(), files);
    }

    /** A file that the checkpoint before has too becomes a hard link, so it costs nothing and needs no counting. */
    private FileEntry writeFile(FilesPart.LocalFile file) throws IOException {
        int number = fileCount.getAndIncrement();
        Path target = folder.resolve(FileEntry.storedName(number));
        FileEntry known = previousFiles.get(file.contentId());
        if (previous != null && known != null && disk.link(previous.path().resolve(known.storedName()), target)) {
            return new FileEntry(file.name(), file.contentId(), number, known.length(), known.checksum());
        }
        if (file.contentId() == null || !disk.link(file.path(), target)) {
            disk.copy(file.path(), target);
        }
        store.sync(target);
        return new FileEntry(file.name(), file.contentId(), number, Files.size(target), Checksums.of(target));
    }

    /** See {@link Manifest#drained}. */
    public void markDrained() {
        drained = true;
    }

    /**
     * Makes this the checkpoint that the job resumes from, once all writes have returned. If it throws, the checkpoint
     * may count or not, and {@link CheckpointStore#latest} tells which.
     */
    public StoredCheckpoint publish() throws IOException {
        Manifest manifest = manifest();
        StoredCheckpoint published;
        try {
            data.finish();
            store.sync(folder.resolve(DataFile.FILE_NAME));
            Path file = folder.resolve(ManifestFormat.FILE_NAME);
            try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE)) {
                disk.write(file, channel, ManifestFormat.write(manifest), 0);
            }
            store.sync(file);
            published = store.publish(folder, manifest);
        } catch (IOException e) {
            abort();
            throw store.writeFailed(e);
        }
        return savepointParent == null ? published : SavepointExport.export(disk, published, savepointParent);
    }

    private Manifest manifest() {
        List<OperatorOutline> outlines = store.outlinesOf(graph);
        List<OperatorEntry> operators = new ArrayList<>();
        for (StreamNode node : graph.nodes()) {
            List<SubtaskEntry> subtasks = IntStream.range(0, node.parallelism())
                    .mapToObj(subtask -> written.getOrDefault(List.of(node.id(), subtask), SubtaskEntry.EMPTY))
                    .toList();
            operators.add(new OperatorEntry(outlines.get(node.id()), node.keyGroups(), subtasks));
        }
        return new Manifest(
                graph.jobName(),
                request.checkpointId(),
                request.timestamp(),
                savepointParent != null,
                drained,
                origin,
                operators);
    }

    /** Writes that are under way fail. It does nothing to a checkpoint that is published. */
    public void abort() {
        try (data) {
            disk.delete(folder);
        } catch (IOException e) {
            // The store removes what is left when it is closed or next opened.
        }
    }
}
