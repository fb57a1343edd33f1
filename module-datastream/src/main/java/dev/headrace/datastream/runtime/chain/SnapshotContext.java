package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.spi.operator.SnapshotRequest;
import dev.headrace.datastream.state.FunctionSnapshotContext;

/** A checkpoint, as a function sees it. */
record SnapshotContext(SnapshotRequest request) implements FunctionSnapshotContext {
    @Override
    public long getCheckpointId() {
        return request.checkpointId();
    }

    @Override
    public long getCheckpointTimestamp() {
        return request.timestamp();
    }
}
