package dev.headrace.datastream.functions;

/** Combines the result so far with the next record, in order of arrival. It may change and return either argument. */
@FunctionalInterface
public interface ReduceFunction<T> extends Function {
    T reduce(T sofar, T next) throws Exception;
}
