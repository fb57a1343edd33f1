package dev.headrace.kafka.sink;

/**
 * What to do with the records in a restored checkpoint when the broker can no longer say whether they were committed.
 * It forgets after {@code offsets.retention.minutes}, seven days by default.
 */
public enum MissingMarkerPolicy {
    /** Stops the job, so that nothing is lost or doubled. */
    FAIL,
    /** Takes them as written, which they are if the job stopped cleanly or ran on after the checkpoint. */
    SKIP,
    /** Writes them, perhaps for the second time. */
    RESEND
}
