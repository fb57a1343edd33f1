package dev.headrace.datastream.config;

/** How a job is run. This version runs {@link #STREAMING} only, and refuses the others, whose results differ. */
public enum RuntimeExecutionMode {
    STREAMING,
    BATCH,
    AUTOMATIC
}
