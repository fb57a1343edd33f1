package dev.headrace.datastream.runtime.operators.sink;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.connector.Sink;
import dev.headrace.datastream.connector.SinkWriter;
import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.eventtime.Watermark;
import dev.headrace.datastream.runtime.operators.BuiltInContext;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.spi.operator.Vitals;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes to a {@link Sink}, and is the context of each record. */
public class SinkOperator<T> extends Operator<T, Void> implements SinkWriter.Context {
    // In place of a timestamp, which tells whether a record has come at no cost to the records.
    private static final long NONE_SINCE_SNAPSHOT = Long.MIN_VALUE + 1;

    private final SinkLifeCycle<T> lifeCycle;
    private @Nullable SinkWriter<T> writer;
    private long currentTimestamp = NONE_SINCE_SNAPSHOT;
    private long watermark = Long.MIN_VALUE;

    SinkOperator(BuiltInContext<Void> context, Sink<T> sink) {
        super(context);
        lifeCycle = new SinkLifeCycle<>(context, sink);
    }

    @Override
    public void open() throws IOException, InterruptedException {
        writer = lifeCycle.open();
    }

    @Override
    protected void process(T value, long timestamp) throws Exception {
        currentTimestamp = timestamp;
        requireNonNull(writer).write(value, this);
    }

    @Override
    protected void processWatermark(long time) throws Exception {
        watermark = time;
        requireNonNull(writer).writeWatermark(new Watermark(time));
        output.watermark(time);
    }

    @Override
    protected void processIdle(boolean idle) throws Exception {
        requireNonNull(writer).writeIdleness(idle);
        output.idle(idle);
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
    public void prepareSnapshot(SnapshotRequest request) throws IOException, InterruptedException {
        lifeCycle.prepareSnapshot(request.checkpointId());
        currentTimestamp = NONE_SINCE_SNAPSHOT;
    }

    @Override
    public void checkpointCompleted(long checkpointId) throws Exception {
        lifeCycle.checkpointCompleted(checkpointId);
    }

    @Override
    public boolean commits() {
        return lifeCycle.commits();
    }

    @Override
    public void finish() throws IOException, InterruptedException {
        lifeCycle.finish();
    }

    @Override
    public void close() throws Exception {
        lifeCycle.close();
    }

    @Override
    public void describe(Vitals vitals) {
        vitals.awaitsCheckpoint = lifeCycle.awaitsCheckpoint(currentTimestamp != NONE_SINCE_SNAPSHOT);
    }
}
