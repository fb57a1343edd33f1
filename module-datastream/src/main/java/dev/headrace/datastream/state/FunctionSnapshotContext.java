package dev.headrace.datastream.state;

/** The checkpoint that is being taken. */
public interface FunctionSnapshotContext {
    long getCheckpointId();

    /** When it began, in milliseconds since the epoch. */
    long getCheckpointTimestamp();
}
