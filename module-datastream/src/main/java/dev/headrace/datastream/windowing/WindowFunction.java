package dev.headrace.datastream.windowing;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.Function;

/** Evaluates one key's window: its records in order of arrival, or the one result of a reduce or an aggregate. */
@FunctionalInterface
public interface WindowFunction<IN, OUT, KEY, W extends Window> extends Function {
    void apply(KEY key, W window, Iterable<IN> input, Collector<OUT> out) throws Exception;
}
