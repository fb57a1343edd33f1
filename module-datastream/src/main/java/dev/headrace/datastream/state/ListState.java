package dev.headrace.datastream.state;

import java.util.List;

/** Values in the order in which they were added. None may be null. */
public interface ListState<T> extends MergingState<T, Iterable<T>> {
    @Override
    Iterable<T> get() throws Exception;

    /** Replaces the values. The list itself is not kept. */
    void update(List<T> values) throws Exception;

    void addAll(List<T> values) throws Exception;
}
