package dev.headrace.datastream.functions;

/** Turns each record into any number of others. */
@FunctionalInterface
public interface FlatMapFunction<T, O> extends Function {
    void flatMap(T value, Collector<O> out) throws Exception;
}
