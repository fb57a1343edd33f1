package dev.headrace.datastream.runtime.operators.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.CommittingSinkWriter;
import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.StatefulSinkWriter;
import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.connector.SupportsWriterState;
import dev.headrace.datastream.job.InvalidProgramException;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.spi.operator.Mailbox;
import dev.headrace.datastream.spi.support.Closer;
import dev.headrace.datastream.state.CheckpointListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one subtask's writer and committer through opening, checkpoints and closing. Task's thread only. */
final class SinkLifeCycle<T> {
    private static final String WRITER_STATE = "writer";

    private final BuiltInContext<?> context;
    private final Sink<T> sink;
    private final SinkLetters letters;
    private final LongWaits waits;
    private @Nullable SinkWriter<T> writer;
    private @Nullable Commits<?> commits;
    private boolean finished;
    private boolean commitsByItself;

    SinkLifeCycle(BuiltInContext<?> context, Sink<T> sink) {
        this.context = context;
        this.sink = sink;
        letters = new SinkLetters(context);
        waits = new LongWaits(context);
    }

    SinkWriter<T> open() throws IOException, InterruptedException {
        SinkContext surroundings = new SinkContext(context, new CommitNow(), letters, waits);
        boolean restored = context.restoredCheckpoint().isPresent();
        if (restored && sink instanceof SupportsCommitter<?> committing) {
            commits = new Commits<>(committing, surroundings);
            commits.recover();
        }
        SinkWriter<T> made = restored && sink instanceof SupportsWriterState<?, ?> stateful
                ? restoreWriter(stateful, surroundings)
                : sink.createWriter(surroundings);
        writer = made;
        if (sink instanceof SupportsWriterState) {
            require(made instanceof StatefulSinkWriter, "SupportsWriterState", "StatefulSinkWriter");
        }
        if (sink instanceof SupportsCommitter<?> committing) {
            require(made instanceof CommittingSinkWriter, "SupportsCommitter", "CommittingSinkWriter");
            if (commits == null) {
                commits = new Commits<>(committing, surroundings);
            }
            commits.attach(made);
        }
        return made;
    }

    @SuppressWarnings("unchecked")
    private <W> SinkWriter<T> restoreWriter(SupportsWriterState<?, W> stateful, SinkContext surroundings)
            throws IOException {
        List<W> state = new VersionedList<>(WRITER_STATE, stateful.getWriterStateSerializer()).restore(context);
        return (SinkWriter<T>) stateful.restoreWriter(surroundings, state);
    }

    private void require(boolean holds, String ofSink, String ofWriter) {
        if (!holds) {
            throw new InvalidProgramException("The sink implements %s, so its writer, %s, must be a %s."
                    .formatted(ofSink, writer().getClass().getName(), ofWriter));
        }
    }

    private SinkWriter<T> writer() {
        return requireNonNull(writer);
    }

    void prepareSnapshot(long checkpointId) throws IOException, InterruptedException {
        if (!finished) {
            flushAndStage(false);
        }
        if (commits != null) {
            commits.store(checkpointId);
        }
        if (sink instanceof SupportsWriterState<?, ?> stateful) {
            storeWriterState(stateful, checkpointId);
        }
    }

    @SuppressWarnings("unchecked")
    private <W> void storeWriterState(SupportsWriterState<?, W> stateful, long checkpointId) throws IOException {
        VersionedList<W> list = new VersionedList<>(WRITER_STATE, stateful.getWriterStateSerializer());
        List<byte[]> elements = new ArrayList<>();
        for (W state : ((StatefulSinkWriter<T, W>) writer()).snapshotState(checkpointId)) {
            elements.add(list.element(state));
        }
        context.store(list.part(elements));
    }

    private void flushAndStage(boolean endOfInput) throws IOException, InterruptedException {
        writer().flush(endOfInput);
        if (commits != null) {
            commits.stage(writer());
        }
    }

    void checkpointCompleted(long checkpointId) throws Exception {
        if (commits != null) {
            commits.checkpointCompleted(checkpointId);
        }
        if (writer instanceof CheckpointListener listener) {
            listener.notifyCheckpointComplete(checkpointId);
        }
    }

    boolean commits() {
        return commits != null || writer instanceof CheckpointListener;
    }

    void finish() throws IOException, InterruptedException {
        finished = true;
        flushAndStage(true);
        if (commits != null && !context.config().isCheckpointingEnabled()) {
            commits.commitStaged();
        }
        letters.end();
    }

    /** Any thread may ask. */
    boolean awaitsCheckpoint(boolean writtenSinceSnapshot) {
        Commits<?> second = commits;
        return second != null && !commitsByItself && (second.hasStaged() || (writtenSinceSnapshot && !finished));
    }

    void close() throws Exception {
        Closer closer = new Closer();
        if (writer != null) {
            closer.close(writer);
        }
        if (commits != null) {
            closer.close(commits::close);
        }
        closer.close(waits::close);
        closer.rethrow();
    }

    private final class CommitNow implements Mailbox.Mail {
        @Override
        public void run() {
            try {
                if (commits != null && !finished) {
                    commitsByItself = true;
                    commits.stage(writer());
                    commits.commitStaged();
                }
            } catch (Throwable thrown) {
                throw context.failure(thrown);
            }
        }
    }
}
