package dev.headrace.datastream.state;

/** The reduction of the values added so far. */
public interface ReducingState<T> extends MergingState<T, T> {}
