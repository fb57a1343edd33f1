package dev.headrace.kafka.sink;

/** What a {@link KafkaSink} promises when a job fails and is restored from a checkpoint. */
public enum DeliveryGuarantee {
    /** Records are written in a transaction when their checkpoint completes. Read them with {@code read_committed}. */
    EXACTLY_ONCE,
    /** Records are sent at once, and a checkpoint waits for them. Those after the last checkpoint are sent again. */
    AT_LEAST_ONCE,
    /** Records are sent at once, and only the end of the input waits for them. A failure may lose or repeat some. */
    NONE
}
