package dev.headrace.datastream.runtime.operators.fold;

/** A running sum beside the first record, whose other fields the result keeps. Unboxed, so that adding allocates nothing. */
final class Total<T> {
    final T first;
    long whole;
    // The identity of floating-point addition: starting from +0.0 would turn a lone -0.0 into +0.0.
    double real = -0.0;

    Total(T first) {
        this.first = first;
    }
}
