package dev.headrace.datastream.runtime.chain;

import dev.headrace.datastream.runtime.core.SourceInput;
import dev.headrace.datastream.spi.support.WatermarkGroup;

/**
 * Tells a chain's source of a checkpoint only once every chain of the job has committed it, so that no position which the
 * source publishes runs ahead of the output.
 *
 * <p><b>Thread:</b> the task's.
 */
final class CommitWatch {
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    private final WatermarkGroup chains;
    private final ChainedOperator head;
    private final boolean commits;
    private long committed;
    private long completed;
    private boolean finished;
    // The first checkpoint after the input's end.
    private long last = Long.MAX_VALUE;
    private boolean looking;

    /** Made once the chain is open, and so has committed what it restored. */
    CommitWatch(ChainContext host, ChainedOperator head, boolean commits) {
        chains = host.watermarkGroup("headrace.commits");
        this.head = head;
        this.commits = commits;
        report(host.restoredCheckpoint().orElse(0));
    }

    void inputEnded() {
        finished = true;
        if (!head.config().isCheckpointingEnabled()) {
            report(Long.MAX_VALUE);
        }
    }

    void snapshotTaken(long checkpointId) {
        if (finished) {
            last = Math.min(last, checkpointId);
        }
    }

    /** Called when all operators of the chain have heard of it. */
    void completed(long checkpointId) throws Exception {
        completed = checkpointId;
        report(checkpointId >= last ? Long.MAX_VALUE : checkpointId);
        if (!(head.operator() instanceof SourceInput source)) {
            return;
        }
        if (finished || head.recovery().isSuspended()) {
            awaitOthers(source);
        } else if (!looking) {
            keepLooking(source, 1);
        }
    }

    private void report(long checkpointId) {
        committed = commits ? Math.max(committed, checkpointId) : Long.MAX_VALUE;
        if (commits) {
            chains.exchange(this, committed);
        }
    }

    /** Answers whether all have committed the newest checkpoint. */
    private boolean look(SourceInput source) throws Exception {
        long byAll = Math.min(completed, chains.exchange(this, committed));
        source.checkpointCommitted(byAll);
        return byAll == completed;
    }

    private void keepLooking(SourceInput source, long pause) throws Exception {
        looking = !look(source);
        if (looking) {
            var unused = head.mailbox().schedule(pause, () -> keepLooking(source, longer(pause)));
        }
    }

    /** The task runs no more mail, and may be about to close. */
    private void awaitOthers(SourceInput source) throws Exception {
        long left = head.config().getCheckpointConfig().getCheckpointTimeout();
        for (long pause = 1; !look(source) && left > 0; pause = longer(pause)) {
            Thread.sleep(pause);
            left -= pause;
        }
    }

    private static long longer(long pause) {
        return Math.min(LONGEST_PAUSE_MILLIS, 2 * pause);
    }
}
