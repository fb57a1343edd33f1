package dev.headrace.cep.functions;

import dev.headrace.datastream.rich.AbstractRichFunction;

/** A {@link PatternSelectFunction} that is opened and closed with its operator. */
public abstract class RichPatternSelectFunction<IN, OUT> extends AbstractRichFunction
        implements PatternSelectFunction<IN, OUT> {
    private static final long serialVersionUID = 1L;

    protected RichPatternSelectFunction() {}
}
