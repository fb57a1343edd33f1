package dev.headrace.datastream.state;

/** State of which two instances can become one, as when windows merge. */
public interface MergingState<IN, OUT> extends AppendingState<IN, OUT> {}
