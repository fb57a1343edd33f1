package dev.headrace.cep.functions;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.Function;
import java.util.List;
import java.util.Map;

/** Makes any number of results of each match. */
@FunctionalInterface
public interface PatternFlatSelectFunction<IN, OUT> extends Function {
    void flatSelect(Map<String, List<IN>> match, Collector<OUT> out) throws Exception;
}
