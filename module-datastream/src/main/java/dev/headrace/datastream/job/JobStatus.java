package dev.headrace.datastream.job;

/** Where a job is in its life. An embedded job is {@link #RUNNING} as soon as it has a client. */
public enum JobStatus {
    INITIALIZING,
    CREATED,
    RUNNING,
    FAILING,
    FAILED,
    CANCELLING,
    CANCELED,
    FINISHED,
    RESTARTING;

    public boolean isTerminalState() {
        return this == FAILED || this == CANCELED || this == FINISHED;
    }

    public boolean isGloballyTerminalState() {
        return isTerminalState();
    }
}
