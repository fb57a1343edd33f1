package dev.headrace.datastream.runtime.embedded;

import dev.headrace.datastream.runtime.chain.ChainDriver;
import dev.headrace.datastream.runtime.chain.JobReport;
import dev.headrace.datastream.runtime.task.TaskMailbox;
import dev.headrace.network.InputGate;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a task takes part in a checkpoint. A source does when it is told to. Any other task does once each of its channels
 * has brought the barrier or ended, and meanwhile pauses those that have brought it. A task that has finished takes part
 * at once: its consumers have seen the end of its channels in place of a barrier.
 *
 * <p><b>Thread:</b> the task's.
 */
final class TaskCheckpoints {
    private final Task task;
    private final CheckpointCoordinator coordinator;
    private final ChainDriver driver;
    private final InputGate gate;
    private final TaskMailbox mailbox;
    private final BitSet paused = new BitSet();
    private @Nullable Checkpoint awaited;
    // The newest checkpoint that this task has taken part in, or knows to be given up.
    private long settled;
    private @Nullable TaskSnapshot remains;
    private boolean released;

    TaskCheckpoints(
            Task task, CheckpointCoordinator coordinator, ChainDriver driver, InputGate gate, TaskMailbox mailbox) {
        this.task = task;
        this.coordinator = coordinator;
        this.driver = driver;
        this.gate = gate;
        this.mailbox = mailbox;
    }

    void triggered(Checkpoint checkpoint) throws Exception {
        if (!released && expect(checkpoint) && (driver.isFinished() || driver.source() != null)) {
            takePart(checkpoint);
        }
    }

    void barrierArrived(int channel, long checkpointId) {
        Checkpoint checkpoint = coordinator.current();
        if (checkpoint != null && checkpoint.id() == checkpointId && expect(checkpoint)) {
            gate.pause(channel);
            paused.set(channel);
        }
    }

    /** Answers false for one that is over. There is one checkpoint at a time, so a newer one ends any before it. */
    private boolean expect(Checkpoint checkpoint) {
        if (checkpoint.id() <= settled) {
            return false;
        }
        settle(checkpoint.id() - 1);
        awaited = checkpoint;
        return true;
    }

    /** Called after each turn of input, which may have brought a barrier or a channel's end. */
    void takePartIfAligned() throws Exception {
        if (awaited != null && !paused.isEmpty() && paused.cardinality() == gate.openChannels()) {
            takePart(awaited);
        }
    }

    private void takePart(Checkpoint checkpoint) throws Exception {
        TaskSnapshot snapshot = new TaskSnapshot(
                driver.snapshot(checkpoint.request(), checkpoint.suspends()), new JobReport(), driver.isFinished());
        try {
            task.addTotalsForRestart(snapshot.totals());
        } catch (RuntimeException e) {
            snapshot.discard();
            throw e;
        }
        if (snapshot.finished()) {
            remains = snapshot.remains();
        }
        coordinator.acknowledge(task, checkpoint.id(), snapshot);
        settle(checkpoint.id());
        if (checkpoint.suspends()) {
            mailbox.quiesce();
        }
    }

    private void settle(long checkpointId) {
        settled = Math.max(settled, checkpointId);
        if (awaited != null && awaited.id() <= settled) {
            awaited = null;
            paused.stream().forEach(gate::resume);
            paused.clear();
        }
    }

    /** With {@code release}, the task has had its last checkpoint and may close. */
    void completed(long checkpointId, boolean release) throws Exception {
        if (!released) {
            driver.checkpointCompleted(checkpointId);
            released = release;
        }
    }

    /** Functions are told only if it is {@code certain} that no restart will use the checkpoint. */
    void aborted(long checkpointId, boolean certain) {
        settle(checkpointId);
        if (certain && !released) {
            driver.checkpointAborted(checkpointId);
        }
    }

    void inputFinished() throws Exception {
        mailbox.quiesce();
        coordinator.taskFinished(task);
        if (awaited != null) {
            takePart(awaited);
        }
    }

    /** Waits until a checkpoint has covered all that the task did. Returns what stands for it from then on, if anything. */
    @Nullable
    TaskSnapshot awaitRelease() throws Exception {
        for (mailbox.drain(); !released; mailbox.drain()) {
            mailbox.await();
        }
        return remains;
    }
}
