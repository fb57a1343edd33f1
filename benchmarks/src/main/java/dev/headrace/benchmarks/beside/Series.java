package dev.headrace.benchmarks.beside;

import java.util.ArrayList;
import java.util.List;

/** Measurements or ratios of one kind. */
final class Series {
    private final List<Double> values = new ArrayList<>();

    void add(double value) {
        values.add(value);
    }

    int size() {
        return values.size();
    }

    double median() {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((size() - 1) / 2) + sorted.get(size() / 2)) / 2;
    }

    double geometricMean() {
        return Math.exp(values.stream().mapToDouble(Math::log).average().orElseThrow());
    }
}
