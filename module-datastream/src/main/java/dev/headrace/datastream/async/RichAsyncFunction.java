package dev.headrace.datastream.async;

import dev.headrace.datastream.rich.AbstractRichFunction;

/** An {@link AsyncFunction} with a life cycle, in which to open and close a client. */
public abstract class RichAsyncFunction<IN, OUT> extends AbstractRichFunction implements AsyncFunction<IN, OUT> {
    private static final long serialVersionUID = 1L;

    protected RichAsyncFunction() {}
}
