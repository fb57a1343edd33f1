package dev.headrace.cep.functions;

import dev.headrace.datastream.rich.AbstractRichFunction;

/** A {@link PatternFlatSelectFunction} that is opened and closed with its operator. */
public abstract class RichPatternFlatSelectFunction<IN, OUT> extends AbstractRichFunction
        implements PatternFlatSelectFunction<IN, OUT> {
    private static final long serialVersionUID = 1L;

    protected RichPatternFlatSelectFunction() {}
}
