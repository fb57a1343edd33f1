package dev.headrace.datastream.windowing;

import java.util.Collection;

/** An assigner whose windows may grow together, as sessions do. Its trigger must be able to merge. */
public abstract class MergingWindowAssigner<T, W extends Window> extends WindowAssigner<T, W> {
    private static final long serialVersionUID = 1L;

    protected MergingWindowAssigner() {}

    /** Called with a key's windows and a new record's. Reports each group of them that is to become one. */
    public abstract void mergeWindows(Collection<W> windows, MergeCallback<W> callback);

    /** Takes the groups. */
    @FunctionalInterface
    public interface MergeCallback<W> {
        void merge(Collection<W> toBeMerged, W mergeResult);
    }
}
