package dev.headrace.cep.functions;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.Function;
import java.util.List;
import java.util.Map;

/** Makes any number of results of each partial match whose time has run out. */
@FunctionalInterface
public interface PatternFlatTimeoutFunction<IN, OUT> extends Function {
    void timeout(Map<String, List<IN>> partialMatch, long deadline, Collector<OUT> out) throws Exception;
}
