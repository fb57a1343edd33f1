package dev.headrace.flink.task;

import dev.headrace.datastream.spi.graph.StreamNode;
import dev.headrace.datastream.spi.operator.RecoveryControl;
import java.util.List;

/** An operator's way to Flink's checkpoints and restarts. */
record FlinkRecovery(FlinkHost host, Peers peers, StreamNode operator) implements RecoveryControl {
    @Override
    public void requestCheckpoint() {
        peers.tellSteward(JobSteward.Request.CHECKPOINT);
    }

    @Override
    public void extendCheckpointTimeout() {
        peers.tellSteward(JobSteward.Request.EXTEND_TIMEOUT);
    }

    @Override
    public void preventRestart(String reason) {
        host.restarts().prevent(reason);
    }

    @Override
    public void awaitPeers() throws InterruptedException {
        peers.meet(
                "recovery of " + List.of(operator.id(), operator.parallelism(), host.restoredCheckpoint()),
                host.subtaskIndex(),
                operator.parallelism());
    }

    @Override
    public boolean isSuspended() {
        return host.isStopping();
    }
}
