package dev.headrace.datastream.runtime.embedded;

import static java.util.Objects.requireNonNull;

import dev.headrace.datastream.runtime.task.TaskMailbox;
import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.RecoveryControl;

/** An operator's way to its attempt. */
record AttemptControl(Attempt attempt, StreamNode operator, TaskMailbox mailbox) implements RecoveryControl {
    @Override
    public void requestCheckpoint() {
        requireNonNull(attempt.coordinator()).requestCheckpoint();
    }

    @Override
    public void extendCheckpointTimeout() {
        CheckpointCoordinator coordinator = attempt.coordinator();
        if (coordinator != null) {
            coordinator.extendTimeout();
        }
    }

    @Override
    public boolean isSuspended() {
        return mailbox.isQuiet();
    }

    @Override
    public void preventRestart(String reason) {
        attempt.preventRestart(reason);
    }

    @Override
    public void awaitPeers() throws InterruptedException {
        attempt.awaitPeers(operator);
    }
}
