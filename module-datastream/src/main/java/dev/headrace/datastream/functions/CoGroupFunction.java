package dev.headrace.datastream.functions;

/** Sees all the records that two streams have for one key and window. One of the sides may be empty. */
@FunctionalInterface
public interface CoGroupFunction<IN1, IN2, O> extends Function {
    void coGroup(Iterable<IN1> first, Iterable<IN2> second, Collector<O> out) throws Exception;
}
