package dev.headrace.datastream.accumulators;

import java.util.ArrayList;

/** All that was added. The subtasks' parts follow each other in no fixed order. */
@SuppressWarnings("NonApiType") // An accumulator's result must be of a serializable type.
public class ListAccumulator<T> implements Accumulator<T, ArrayList<T>> {
    private static final long serialVersionUID = 1L;

    private final ArrayList<T> values = new ArrayList<>();

    public ListAccumulator() {}

    @Override
    public void add(T value) {
        values.add(value);
    }

    @Override
    public ArrayList<T> getLocalValue() {
        return values;
    }

    @Override
    public void resetLocal() {
        values.clear();
    }

    @Override
    public void merge(Accumulator<T, ArrayList<T>> other) {
        values.addAll(other.getLocalValue());
    }

    @Override
    public ListAccumulator<T> clone() {
        ListAccumulator<T> copy = new ListAccumulator<>();
        copy.merge(this);
        return copy;
    }

    @Override
    public String toString() {
        return "ListAccumulator " + values;
    }
}
