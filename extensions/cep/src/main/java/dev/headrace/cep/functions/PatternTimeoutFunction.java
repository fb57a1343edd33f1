package dev.headrace.cep.functions;

import dev.headrace.datastream.functions.Function;
import java.util.List;
import java.util.Map;

/** Makes one result of each partial match whose time has run out. */
@FunctionalInterface
public interface PatternTimeoutFunction<IN, OUT> extends Function {
    OUT timeout(Map<String, List<IN>> partialMatch, long deadline) throws Exception;
}
