package dev.headrace.datastream.runtime.operators.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.connector.SupportsCommitter;
import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.runtime.core.Closer;
import dev.headrace.datastream.runtime.core.Recipe;
import dev.headrace.datastream.runtime.operators.Operator;
import dev.headrace.datastream.runtime.operators.OperatorContext;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes to a {@link Sink}, and is the context of each record. */
public final class SinkOperator<T> extends Operator<T, Void> implements SinkWriter.Context {
    private final Sink<T> sink;
    private @Nullable SinkWriter<T> writer;
    private @Nullable Commits<?> commits;
    private long currentTimestamp;
    private long watermark = Long.MIN_VALUE;

    SinkOperator(OperatorContext<Void> context, Sink<T> sink) {
        super(context);
        this.sink = sink;
    }

    public static <T> Recipe<Operator<T, Void>> recipe(Sink<T> sink) {
        return Recipe.of(SinkOperator.class, sink);
    }

    @Override
    public void open() throws IOException {
        StagedCommit early = new StagedCommit(context);
        SinkContext surroundings = new SinkContext(context, early);
        writer = sink.createWriter(surroundings);
        if (sink instanceof SupportsCommitter<?> committing) {
            commits = new Commits<>(committing, writer, surroundings);
            early.commits = commits;
        }
    }

    @Override
    public void collect(T value, long timestamp) {
        currentTimestamp = timestamp;
        try {
            requireNonNull(writer).write(value, this);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void watermark(long time) {
        watermark = time;
        try {
            requireNonNull(writer).writeWatermark(new Watermark(time));
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void idle(boolean idle) {
        try {
            requireNonNull(writer).writeIdleness(idle);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void flush() throws IOException, InterruptedException {
        requireNonNull(writer).onPause();
    }

    @Override
    public long currentWatermark() {
        return watermark;
    }

    @Override
    public @Nullable Long timestamp() {
        return currentTimestamp == TimestampAssigner.NO_TIMESTAMP ? null : currentTimestamp;
    }

    @Override
    public void finish() throws IOException, InterruptedException {
        requireNonNull(writer).flush(true);
        if (commits != null) {
            commits.commitStaged();
        }
    }

    @Override
    public void close() throws Exception {
        Closer closer = new Closer();
        if (writer != null) {
            closer.close(writer);
        }
        if (commits != null) {
            closer.close(commits::close);
        }
        closer.rethrow();
    }
}
