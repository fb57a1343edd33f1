package dev.headrace.datastream.runtime.operators.fold;

/** The first record and the best so far, each with its place in the order of arrival. Records are never changed. */
final class Extreme<T> {
    T first;
    long firstArrival;
    T best;
    long bestArrival;

    Extreme(T first, long firstArrival, T best, long bestArrival) {
        this.first = first;
        this.firstArrival = firstArrival;
        this.best = best;
        this.bestArrival = bestArrival;
    }
}
