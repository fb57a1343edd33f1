package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.spi.operator.SnapshotRequest;

/**
 * A checkpoint, as the tasks hear of it.
 *
 * @param suspends whether a task must process nothing more once it has taken part
 */
record Checkpoint(SnapshotRequest request, boolean suspends) {
    long id() {
        return request.checkpointId();
    }
}
