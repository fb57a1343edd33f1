package dev.headrace.datastream.rich;

import dev.headrace.datastream.functions.FilterFunction;

/** A {@link FilterFunction} with a life cycle and a runtime context. */
public abstract class RichFilterFunction<T> extends AbstractRichFunction implements FilterFunction<T> {
    private static final long serialVersionUID = 1L;

    protected RichFilterFunction() {}
}
