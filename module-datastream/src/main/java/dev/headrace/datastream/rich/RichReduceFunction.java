package dev.headrace.datastream.rich;

import dev.headrace.datastream.functions.ReduceFunction;

/** A {@link ReduceFunction} with a life cycle and a runtime context. */
public abstract class RichReduceFunction<T> extends AbstractRichFunction implements ReduceFunction<T> {
    private static final long serialVersionUID = 1L;

    protected RichReduceFunction() {}
}
