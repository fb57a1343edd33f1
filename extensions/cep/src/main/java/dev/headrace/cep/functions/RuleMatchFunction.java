package dev.headrace.cep.functions;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.Function;

/** Handles the matches of rules that arrive while the job runs. */
@FunctionalInterface
public interface RuleMatchFunction<IN, OUT> extends Function {
    void processMatch(RuleMatch<IN> match, Collector<OUT> out) throws Exception;
}
