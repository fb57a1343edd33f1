package dev.headrace.cep.functions;

import dev.headrace.cep.pattern.TimeContext;
import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.rich.AbstractRichFunction;
import java.util.List;
import java.util.Map;

/** Handles each match, with its time and side outputs at hand. It may also be a {@link TimedOutPartialMatchHandler}. */
public abstract class PatternProcessFunction<IN, OUT> extends AbstractRichFunction {
    private static final long serialVersionUID = 1L;

    protected PatternProcessFunction() {}

    /** The match has the events of each step that accepted any, in order. The function may keep and change it. */
    public abstract void processMatch(Map<String, List<IN>> match, Context context, Collector<OUT> out)
            throws Exception;

    /** Valid during one call. */
    public interface Context extends TimeContext {
        <X> void output(OutputTag<X> tag, X value);
    }
}
