package dev.headrace.datastream.accumulators;

import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * How often each int was added. It is also the type of a metric group's histograms, because Flink has both under this
 * name and an import of either must lead to one class.
 */
@SuppressWarnings("NonApiType") // An accumulator's result must be of a serializable type.
public class Histogram implements Accumulator<Integer, TreeMap<Integer, Integer>> {
    private static final long serialVersionUID = 1L;

    private final TreeMap<Integer, Integer> counts = new TreeMap<>();

    public Histogram() {}

    @Override
    public void add(Integer value) {
        counts.merge(value, 1, Math::addExact);
    }

    /** As {@link #add}; the value must fit an int. */
    public void update(long value) {
        add(Math.toIntExact(value));
    }

    /** How many values there have been. */
    public long getCount() {
        return counts.values().stream().mapToLong(Integer::longValue).sum();
    }

    public HistogramStatistics getStatistics() {
        return new HistogramStatistics(counts.entrySet().stream()
                .flatMapToLong(entry -> LongStream.generate(entry::getKey).limit(entry.getValue())));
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
