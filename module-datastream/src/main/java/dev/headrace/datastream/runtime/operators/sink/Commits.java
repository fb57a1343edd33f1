package dev.headrace.datastream.runtime.operators.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.Committer;
import dev.headrace.datastream.connector.CommittingSinkWriter;
import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.spi.support.Log;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The second phase of a committing sink, in one subtask: what is staged, until a checkpoint lets it be committed. */
final class Commits<C> {
    /** The kind of the part that holds what is staged. */
    static final String KIND = "committables";

    private static final int MOST_RETRIES = 10;
    private static final long FIRST_PAUSE_MILLIS = 5;
    // How much the committer is given in one call.
    private static final long PORTION_BYTES =
            Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 64);

    private final BuiltInContext<?> context;
    private final SimpleVersionedSerializer<C> serializer;
    private final Committer<C> committer;
    // By the first checkpoint that holds each. None is empty.
    private final NavigableMap<Long, Spool> stored = new TreeMap<>();
    private @Nullable Spool open;
    private final List<C> portion = new ArrayList<>();
    private long portionBytes;

    Commits(SupportsCommitter<C> sink, SinkContext surroundings) throws IOException {
        context = surroundings.operator();
        serializer = sink.getCommittableSerializer();
        committer = sink.createCommitter(surroundings);
    }

    /** Commits again what the restored checkpoint had staged, since the run that took it may not have got that far. */
    void recover() throws IOException, InterruptedException {
        // The first format had them in a list.
        commit(new VersionedList<>(KIND, serializer).restore(context));
        StagedPart.restore(context, (header, version, bytes) -> {
            C committable;
            try {
                committable = serializer.deserialize(version, bytes);
            } catch (IOException | RuntimeException e) {
                throw VersionedList.unreadable(header, e);
            }
            addToPortion(committable, bytes.length);
        });
        commitPortion();
        // A writer that starts may clear away what is staged, and after rescaling that can be any subtask's.
        context.recovery().awaitPeers();
    }

    void attach(SinkWriter<?> writer) {
        committing(writer).sendCommittablesTo(committable -> {
            if (add(committable).bytes() >= PORTION_BYTES && !context.config().isCheckpointingEnabled()) {
                commitStaged();
            }
        });
    }

    void stage(SinkWriter<?> writer) throws IOException, InterruptedException {
        for (C committable : committing(writer).prepareCommit()) {
            add(committable);
        }
    }

    @SuppressWarnings("unchecked")
    private CommittingSinkWriter<?, C> committing(SinkWriter<?> writer) {
        return (CommittingSinkWriter<?, C>) writer;
    }

    private Spool add(C committable) throws IOException {
        if (open == null) {
            open = new Spool(context.config());
        }
        open.add(serializer.serialize(committable));
        return open;
    }

    private void seal(long checkpointId) {
        if (open != null) {
            stored.put(checkpointId, open);
            open = null;
        }
    }

    void store(long checkpointId) {
        seal(checkpointId);
        StagedPart part = new StagedPart(List.copyOf(stored.values()), serializer, context.taskInfo());
        context.store(part, part);
    }

    void checkpointCompleted(long checkpointId) throws IOException, InterruptedException {
        Map<Long, Spool> covered = stored.headMap(checkpointId, true);
        for (Spool spool : covered.values()) {
            spool.forEach(bytes -> addToPortion(serializer.deserialize(serializer.getVersion(), bytes), bytes.length));
        }
        commitPortion();
        covered.values().forEach(Spool::release);
        covered.clear();
    }

    boolean hasStaged() {
        return open != null || !stored.isEmpty();
    }

    /** For a job that takes no checkpoints. */
    void commitStaged() throws IOException, InterruptedException {
        if (hasStaged()) {
            context.recovery()
                    .preventRestart("\"" + context.taskInfo().getTaskName()
                            + "\" has committed output that no checkpoint covers");
            seal(Long.MAX_VALUE);
            checkpointCompleted(Long.MAX_VALUE);
        }
    }

    private void addToPortion(C committable, int size) throws IOException, InterruptedException {
        portion.add(committable);
        portionBytes += Spool.OVERHEAD + (long) size;
        if (portionBytes >= PORTION_BYTES) {
            commitPortion();
        }
    }

    private void commitPortion() throws IOException, InterruptedException {
        commit(portion);
        portion.clear();
        portionBytes = 0;
    }

    private void commit(List<C> committables) throws IOException, InterruptedException {
        List<Request> pending = new ArrayList<>();
        for (C committable : committables) {
            pending.add(new Request(committable));
        }
        for (int retries = 0; !pending.isEmpty(); retries++) {
            if (retries > MOST_RETRIES) {
                throw new IOException("%d committables are not committed after %d retries; the first is %s."
                        .formatted(pending.size(), MOST_RETRIES, pending.get(0).committable));
            }
            if (retries > 0) {
                Thread.sleep(FIRST_PAUSE_MILLIS << (retries - 1));
            }
            for (Request request : pending) {
                request.retries = retries;
                request.again = false;
            }
            committer.commit(new ArrayList<>(pending));
            for (Request request : pending) {
                if (request.failure != null) {
                    throw new IOException(
                            "Cannot commit " + request.committable + ": " + request.failure, request.failure);
                }
            }
            pending.removeIf(request -> !request.again);
        }
    }

    void close() throws Exception {
        seal(Long.MIN_VALUE);
        stored.values().forEach(Spool::release);
        stored.clear();
        committer.close();
    }

    private final class Request implements Committer.CommitRequest<C> {
        C committable;
        int retries;
        boolean again;

        @Nullable
        Throwable failure;

        Request(C committable) {
            this.committable = committable;
        }

        @Override
        public C getCommittable() {
            return committable;
        }

        @Override
        public int getNumberOfRetries() {
            return retries;
        }

        @Override
        public void signalFailedWithKnownReason(Throwable reason) {
            again = false;
            Log.warn("The sink \"%s\" gave up committing %s, whose records are lost: %s"
                    .formatted(context.taskInfo().getTaskName(), committable, reason));
        }

        @Override
        public void signalFailedWithUnknownReason(Throwable reason) {
            failure = requireNonNull(reason, "reason");
        }

        @Override
        public void retryLater() {
            again = true;
        }

        @Override
        public void updateAndRetryLater(C updated) {
            committable = updated;
            retryLater();
        }

        @Override
        public void signalAlreadyCommitted() {
            again = false;
        }
    }
}
