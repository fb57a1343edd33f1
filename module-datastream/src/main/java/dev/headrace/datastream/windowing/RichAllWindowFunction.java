package dev.headrace.datastream.windowing;

import dev.headrace.datastream.rich.AbstractRichFunction;

/** An {@link AllWindowFunction} with a life cycle and a runtime context. */
public abstract class RichAllWindowFunction<IN, OUT, W extends Window> extends AbstractRichFunction
        implements AllWindowFunction<IN, OUT, W> {
    private static final long serialVersionUID = 1L;

    protected RichAllWindowFunction() {}
}
