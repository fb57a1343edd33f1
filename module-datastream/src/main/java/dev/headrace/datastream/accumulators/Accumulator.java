package dev.headrace.datastream.accumulators;

import java.io.Serializable;

/** A figure that each subtask adds to on its own, and whose parts are merged into the job's result. */
public interface Accumulator<V, R extends Serializable> extends Serializable, Cloneable {
    void add(V value);

    R getLocalValue();

    void resetLocal();

    void merge(Accumulator<V, R> other);

    Accumulator<V, R> clone();
}
