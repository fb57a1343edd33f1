package dev.headrace.datastream.job;

/**
 * The way from one operator to another, both given by id.
 *
 * @param partitioning such as {@code FORWARD}, {@code HASH} or {@code REBALANCE}
 * @param chained whether both ends are in one chain, where nothing is counted
 * @param records those that the consumer has read
 */
public record EdgeStats(int from, int to, String partitioning, boolean chained, long records, long bytes) {}
