package dev.headrace.datastream.runtime.stepped;

import dev.headrace.datastream.spi.operator.RecoveryControl;

/** In a stepped job the caller alone decides on checkpoints and restarts, and no checkpoint has a time-out. */
final class SteppedRecovery implements RecoveryControl {
    @Override
    public void requestCheckpoint() {}

    @Override
    public void extendCheckpointTimeout() {}

    @Override
    public void preventRestart(String reason) {}

    /** The subtasks open one after another on this thread, so none can wait for the rest. */
    @Override
    public void awaitPeers() {}

    @Override
    public boolean isSuspended() {
        return false;
    }
}
