package dev.headrace.datastream.rich;

import dev.headrace.datastream.functions.CoMapFunction;

/** A {@link CoMapFunction} with a life cycle and a runtime context. */
public abstract class RichCoMapFunction<IN1, IN2, OUT> extends AbstractRichFunction
        implements CoMapFunction<IN1, IN2, OUT> {
    private static final long serialVersionUID = 1L;

    protected RichCoMapFunction() {}
}
