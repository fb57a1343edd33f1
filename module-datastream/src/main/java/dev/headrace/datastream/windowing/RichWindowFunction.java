package dev.headrace.datastream.windowing;

import dev.headrace.datastream.rich.AbstractRichFunction;

/** A {@link WindowFunction} with a life cycle and a runtime context. */
public abstract class RichWindowFunction<IN, OUT, KEY, W extends Window> extends AbstractRichFunction
        implements WindowFunction<IN, OUT, KEY, W> {
    private static final long serialVersionUID = 1L;

    protected RichWindowFunction() {}
}
