package dev.headrace.datastream.rich;

import dev.headrace.datastream.functions.CoFlatMapFunction;

/** A {@link CoFlatMapFunction} with a life cycle and a runtime context. */
public abstract class RichCoFlatMapFunction<IN1, IN2, OUT> extends AbstractRichFunction
        implements CoFlatMapFunction<IN1, IN2, OUT> {
    private static final long serialVersionUID = 1L;

    protected RichCoFlatMapFunction() {}
}
