package dev.headrace.datastream.runtime.operators.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.Committer;
import dev.headrace.datastream.connector.CommittingSinkWriter;
import dev.headrace.datastream.connector.SimpleVersionedSerializer;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.core.Log;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The second phase of a committing sink, in one subtask. */
final class Commits<C> {
    private static final int MOST_RETRIES = 10;
    private static final long FIRST_PAUSE_MILLIS = 5;

    private final SinkContext context;
    private final CommittingSinkWriter<?, C> writer;
    private final SimpleVersionedSerializer<C> serializer;
    private final Committer<C> committer;

    @SuppressWarnings("unchecked")
    Commits(SupportsCommitter<C> sink, SinkWriter<?> writer, SinkContext context) throws IOException {
        if (!(writer instanceof CommittingSinkWriter)) {
            throw new InvalidProgramException("The sink implements SupportsCommitter, so its writer, "
                    + writer.getClass().getName() + ", must be a CommittingSinkWriter.");
        }
        this.context = context;
        this.writer = (CommittingSinkWriter<?, C>) writer;
        serializer = sink.getCommittableSerializer();
        committer = sink.createCommitter(context);
    }

    /** Commits all that the writer has staged, or throws. */
    void commitStaged() throws IOException, InterruptedException {
        List<Request> pending = new ArrayList<>();
        for (C committable : writer.prepareCommit()) {
            pending.add(
                    new Request(serializer.deserialize(serializer.getVersion(), serializer.serialize(committable))));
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
                    .formatted(context.getTaskInfo().getTaskName(), committable, reason));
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
