package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.config.ExecutionConfig;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.operator.Vitals;
import dev.headrace.network.RecordWriter;
import dev.headrace.types.TypeSerializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes a subtask's records to a {@link ResultExchange}. */
class CollectOperator<T> extends Operator<T, Void> {
    private final TypeSerializer<T> serializer;
    private final RecordWriter writer;
    private final @Nullable ResultBacklog backlog;
    private final @Nullable KeptResults<T> kept;
    private boolean finished;

    CollectOperator(OperatorContext<Void> context, ResultExchange<T> exchange) throws IOException {
        super(context);
        serializer = context.serializer(exchange.type());
        writer = exchange.writer(context.taskInfo().getIndexOfThisSubtask());
        backlog = exchange.backlog();
        kept = exchange.kept(context.config(), context.jobInfo().getJobName());
    }

    @Override
    public void open() throws IOException {
        if (backlog != null) {
            ExecutionConfig config = context.config();
            backlog.restartFrom(
                    context.restoredCheckpoint().orElse(0),
                    config.isCheckpointingEnabled() || (config.isBatch() && EmbeddedJob.mayRepeat(config)));
            if (kept != null) {
                kept.resume(context.state().marks(), writer, serializer);
                writer.flush();
                backlog.seal(context.restoredCheckpoint().orElse(0));
                backlog.commit(context.restoredCheckpoint().orElse(0));
            }
        }
    }

    @Override
    protected void process(T value, long timestamp) throws Exception {
        writer.emit(value, serializer, 0);
        if (kept != null) {
            kept.add(value);
        }
    }

    @Override
    public void flush() throws IOException {
        writer.flush();
    }

    @Override
    public void prepareSnapshot(SnapshotRequest request) throws IOException {
        if (!finished) {
            writer.flush();
        }
        if (backlog != null) {
            backlog.seal(request.checkpointId());
        }
        if (kept != null) {
            kept.seal();
        }
    }

    @Override
    public void checkpointCompleted(long checkpointId) {
        if (backlog != null) {
            backlog.commit(checkpointId);
        }
    }

    @Override
    public void finish() throws IOException {
        finished = true;
        writer.finish();
        if (backlog != null && !context.config().isCheckpointingEnabled()) {
            backlog.commit(Long.MAX_VALUE);
        }
    }

    @Override
    public void describe(Vitals vitals) {
        vitals.awaitsCheckpoint = backlog != null && context.config().isCheckpointingEnabled();
    }

    @Override
    public void close() throws IOException {
        writer.close();
        if (kept != null) {
            kept.close();
        }
    }
}
