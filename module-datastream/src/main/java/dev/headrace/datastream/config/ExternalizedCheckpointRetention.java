package dev.headrace.datastream.config;

/** Whether the next run of a cancelled job resumes from its checkpoints. That of a failed job always does. */
public enum ExternalizedCheckpointRetention {
    DELETE_ON_CANCELLATION,
    RETAIN_ON_CANCELLATION,
    /** The same as {@link #DELETE_ON_CANCELLATION}. */
    NO_EXTERNALIZED_CHECKPOINTS;

    public boolean deleteOnCancellation() {
        return this != RETAIN_ON_CANCELLATION;
    }
}
