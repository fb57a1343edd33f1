package dev.headrace.datastream.functions;

/** Takes a function's results. A collected object may be changed or reused as soon as the call returns. */
public interface Collector<T> {
    void collect(T record);

    /** Does nothing in a job, whose streams end with their input. */
    default void close() {}
}
