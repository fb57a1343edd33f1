package dev.headrace.datastream.config;

/** How a job is run. */
public enum RuntimeExecutionMode {
    /** Results come as records arrive, and watermarks drive event time. */
    STREAMING,

    /**
     * For bounded sources only. Keyed input is sorted, on disk if need be, and processed one key at a time. Rolling
     * aggregations give only their final value, and no record is late.
     */
    BATCH,

    /** {@link #BATCH} if every source is bounded, and {@link #STREAMING} otherwise. */
    AUTOMATIC
}
