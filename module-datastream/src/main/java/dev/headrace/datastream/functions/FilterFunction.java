package dev.headrace.datastream.functions;

/** Keeps the records for which it answers true. */
@FunctionalInterface
public interface FilterFunction<T> extends Function {
    boolean filter(T value) throws Exception;
}
