package dev.headrace.datastream.functions;

/**
 * A promise by a {@link ReduceFunction} or an {@link AggregateFunction}: however the records are grouped and ordered,
 * combining the groups' partial results gives the same as adding the records one by one.
 *
 * <p>Sliding windows then add each record once, instead of once for every window that it is in.
 */
public interface Mergeable {}
