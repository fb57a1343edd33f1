package dev.headrace.cep.functions;

import java.util.List;
import java.util.Map;

/** Lets a {@link PatternProcessFunction} see the partial matches whose time has run out. */
public interface TimedOutPartialMatchHandler<IN> {
    /** The context's timestamp is the deadline that was missed. */
    void processTimedOutMatch(Map<String, List<IN>> match, PatternProcessFunction.Context context) throws Exception;
}
