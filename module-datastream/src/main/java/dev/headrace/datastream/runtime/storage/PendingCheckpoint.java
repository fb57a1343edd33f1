package dev.headrace.datastream.runtime.storage;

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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint that is being written. No restore looks at it before it has its manifest.
 *
 * <p><b>Thread:</b> any, and several may {@link #write} at once.
 */
public final class PendingCheckpoint {
    private final CheckpointStore store;
    private final StreamGraph graph;
    private final SnapshotRequest request;
    private final @Nullable String origin;
    private final @Nullable StoragePath savepointParent;
    private final DataFile data;
    private final Map<List<Integer>, SubtaskEntry> written = new ConcurrentHashMap<>();
    private final BackendFiles files;
    private volatile boolean drained;

    PendingCheckpoint(
            CheckpointStore store,
            StoragePath folder,
            BackendFiles files,
            StreamGraph graph,
            SnapshotRequest request,
            @Nullable String origin,
            @Nullable StoragePath savepointParent)
            throws IOException {
        this.store = store;
        this.graph = graph;
        this.request = request;
        this.origin = origin;
        this.savepointParent = savepointParent;
        this.files = files;
        data = new DataFile(folder);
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
            FilesPart local = snapshot.files();
            written.put(
                    List.of(node.id(), subtask),
                    new SubtaskEntry(bytes.finish(), lists, keyed, local == null ? null : files.store(local)));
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
            published = store.publish(manifest);
        } catch (IOException e) {
            abort();
            throw store.writeFailed(e);
        }
        return savepointParent == null ? published : SavepointExport.export(published, savepointParent);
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
        try {
            data.close();
        } catch (IOException e) {
            // Nothing depends on its bytes any more.
        }
        store.discardPending();
    }
}
