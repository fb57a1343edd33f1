package dev.headrace.datastream.runtime.core;

/** What an operator may ask of its host's checkpoints and restarts. A host that has no say in them ignores it. */
public interface RecoveryControl {
    /** Has the next checkpoint taken as soon as possible. */
    default void requestCheckpoint() {}

    /** From now on a restart would lose or repeat records, so a failure must end the job. */
    default void preventRestart(String reason) {}

    /** Waits until all subtasks of the operator have called this. Each calls it once at most, while it opens. */
    default void awaitPeers() throws InterruptedException {}
}
