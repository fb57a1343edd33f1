package dev.headrace.datastream.rich;

import dev.headrace.datastream.functions.FlatMapFunction;

/** A {@link FlatMapFunction} with a life cycle and a runtime context. */
public abstract class RichFlatMapFunction<IN, OUT> extends AbstractRichFunction implements FlatMapFunction<IN, OUT> {
    private static final long serialVersionUID = 1L;

    protected RichFlatMapFunction() {}
}
