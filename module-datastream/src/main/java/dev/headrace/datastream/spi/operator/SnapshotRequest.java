package dev.headrace.datastream.spi.operator;

/**
 * The checkpoint that a task is asked to take part in.
 *
 * @param portable whether any back end must be able to read it, as with a savepoint; if so it has no {@code FilesPart}
 */
public record SnapshotRequest(long checkpointId, long timestamp, boolean portable) {}
