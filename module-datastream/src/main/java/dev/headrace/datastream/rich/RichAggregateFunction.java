package dev.headrace.datastream.rich;

import dev.headrace.datastream.functions.AggregateFunction;

/** An {@link AggregateFunction} with a life cycle and a runtime context. */
public abstract class RichAggregateFunction<IN, ACC, OUT> extends AbstractRichFunction
        implements AggregateFunction<IN, ACC, OUT> {
    private static final long serialVersionUID = 1L;

    protected RichAggregateFunction() {}
}
