package dev.headrace.cep.functions;

import dev.headrace.datastream.functions.Function;
import java.util.List;
import java.util.Map;

/** Makes one result of each match. */
@FunctionalInterface
public interface PatternSelectFunction<IN, OUT> extends Function {
    /** The match has the events of each step that accepted any, in order. */
    OUT select(Map<String, List<IN>> match) throws Exception;
}
