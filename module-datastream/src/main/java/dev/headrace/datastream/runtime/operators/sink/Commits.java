package dev.headrace.datastream.runtime.operators.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.Committer;
import dev.headrace.datastream.connector.CommittingSinkWriter;
import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.runtime.core.Log;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The second phase of a committing sink, in one subtask: what is staged, until a checkpoint lets it be committed. */
public final class Commits<C> {
    /** The kind of the list that holds what is staged. A checkpoint after the commit need not have it. */
    public static final String KIND = "committables";

    private static final int MOST_RETRIES = 10;
    private static final long FIRST_PAUSE_MILLIS = 5;

    private final OperatorContext<?> context;
    private final SimpleVersionedSerializer<C> serializer;
    private final Committer<C> committer;
    // Oldest first.
    private final List<byte[]> staged = new ArrayList<>();
    private final NavigableMap<Long, Long> stagedCountByCheckpoint = new TreeMap<>();
    private long committedCount;

    Commits(SupportsCommitter<C> sink, SinkContext surroundings) throws IOException {
        context = surroundings.operator();
        serializer = sink.getCommittableSerializer();
        committer = sink.createCommitter(surroundings);
    }

    /** Commits again what the restored checkpoint had staged, since the run that took it may not have got that far. */
    void recover() throws IOException, InterruptedException {
        commit(new VersionedList<>(KIND, serializer).restore(context));
        // A writer that starts may clear away what is staged, and after rescaling that can be any subtask's.
        context.recovery().awaitPeers();
    }

    @SuppressWarnings("unchecked")
    void stage(SinkWriter<?> writer) throws IOException, InterruptedException {
        for (C committable : ((CommittingSinkWriter<?, C>) writer).prepareCommit()) {
            staged.add(serializer.serialize(committable));
        }
    }

    /** As one element, so that one subtask commits them in their order. */
    void store(long checkpointId) throws IOException {
        VersionedList<C> list = new VersionedList<>(KIND, serializer);
        context.store(list.part(staged.isEmpty() ? List.of() : List.of(list.element(staged))));
        stagedCountByCheckpoint.put(checkpointId, committedCount + staged.size());
    }

    void checkpointCompleted(long checkpointId) throws IOException, InterruptedException {
        Map.Entry<Long, Long> covered = stagedCountByCheckpoint.floorEntry(checkpointId);
        if (covered != null) {
            commitOldest((int) Math.max(0, covered.getValue() - committedCount));
            stagedCountByCheckpoint.headMap(checkpointId, true).clear();
        }
    }

    boolean hasStaged() {
        return !staged.isEmpty();
    }

    /** For a job that takes no checkpoints. */
    void commitStaged() throws IOException, InterruptedException {
        if (!staged.isEmpty()) {
            context.recovery()
                    .preventRestart("\"" + context.taskInfo().getTaskName()
                            + "\" has committed output that no checkpoint covers");
            commitOldest(staged.size());
        }
    }

    private void commitOldest(int count) throws IOException, InterruptedException {
        List<C> due = new ArrayList<>();
        for (byte[] bytes : staged.subList(0, count)) {
            due.add(serializer.deserialize(serializer.getVersion(), bytes));
        }
        staged.subList(0, count).clear();
        committedCount += count;
        commit(due);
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
