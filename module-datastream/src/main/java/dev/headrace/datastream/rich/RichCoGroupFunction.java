package dev.headrace.datastream.rich;

import dev.headrace.datastream.functions.CoGroupFunction;

/** A {@link CoGroupFunction} with a life cycle and a runtime context. */
public abstract class RichCoGroupFunction<IN1, IN2, OUT> extends AbstractRichFunction
        implements CoGroupFunction<IN1, IN2, OUT> {
    private static final long serialVersionUID = 1L;

    protected RichCoGroupFunction() {}
}
