package dev.headrace.datastream.accumulators;

import java.util.TreeMap;

/** How often each int was added. */
@SuppressWarnings("NonApiType") // An accumulator's result must be of a serializable type.
public class Histogram implements Accumulator<Integer, TreeMap<Integer, Integer>> {
    private static final long serialVersionUID = 1L;

    private final TreeMap<Integer, Integer> counts = new TreeMap<>();

    public Histogram() {}

    @Override
    public void add(Integer value) {
        counts.merge(value, 1, Math::addExact);
    }

    @Override
    public TreeMap<Integer, Integer> getLocalValue() {
        return counts;
    }

    @Override
    public void resetLocal() {
        counts.clear();
    }

    @Override
    public void merge(Accumulator<Integer, TreeMap<Integer, Integer>> other) {
        other.getLocalValue().forEach((value, count) -> counts.merge(value, count, Math::addExact));
    }

    @Override
    public Histogram clone() {
        Histogram copy = new Histogram();
        copy.merge(this);
        return copy;
    }

    @Override
    public String toString() {
        return counts.toString();
    }
}
