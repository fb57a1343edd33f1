package dev.headrace.datastream.windowing;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.Function;

/** A {@link WindowFunction} for a stream without keys. */
@FunctionalInterface
public interface AllWindowFunction<IN, OUT, W extends Window> extends Function {
    void apply(W window, Iterable<IN> values, Collector<OUT> out) throws Exception;
}
