package dev.headrace.datastream.runtime.operators.fold;

/** A running sum beside the first record, whose other fields the result keeps. Unboxed, so that adding allocates nothing. */
final class Total<T> {
    // Never changed, so totals may share it.
    T first;
    // Tells, when totals merge, whose first record came first.
    long arrival;
    long whole;
    // The identity of floating-point addition: starting from +0.0 would turn a lone -0.0 into +0.0.
    double real = -0.0;

    Total(T first, long arrival) {
        this.arrival = arrival;
        this.first = first;
    }
}
