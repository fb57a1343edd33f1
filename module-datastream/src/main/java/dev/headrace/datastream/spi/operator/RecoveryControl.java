package dev.headrace.datastream.spi.operator;

/** What an operator may ask of its host's checkpoints and restarts. */
public interface RecoveryControl {
    /** Has the next checkpoint taken as soon as possible. */
    void requestCheckpoint();

    /** Lets the time-out of a pending checkpoint begin again. Any thread may call this. */
    void extendCheckpointTimeout();

    /** From now on a restart would lose or repeat records, so a failure must end the job. */
    void preventRestart(String reason);

    /** Waits until all subtasks of the operator have called this. Each calls it once at most, while it opens. */
    void awaitPeers() throws InterruptedException;

    /** Whether the subtask has taken part in the savepoint that stops the job, and so must emit nothing more. */
    boolean isSuspended();
}
