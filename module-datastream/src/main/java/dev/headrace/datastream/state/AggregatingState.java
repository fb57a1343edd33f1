package dev.headrace.datastream.state;

/** The aggregate of the values added so far. */
public interface AggregatingState<IN, OUT> extends MergingState<IN, OUT> {}
