package dev.headrace.datastream.config;

/** The guarantee that a job asks of its checkpoints. An embedded job gives exactly-once results with either. */
public enum CheckpointingMode {
    EXACTLY_ONCE,
    AT_LEAST_ONCE
}
