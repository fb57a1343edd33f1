package dev.headrace.datastream.windowing;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.rich.AbstractRichFunction;

/** A {@link WindowFunction} with time, state and side outputs. */
public abstract class ProcessWindowFunction<IN, OUT, KEY, W extends Window> extends AbstractRichFunction {
    private static final long serialVersionUID = 1L;

    protected ProcessWindowFunction() {}

    public abstract void process(KEY key, Context context, Iterable<IN> elements, Collector<OUT> out) throws Exception;

    /** Called when the window is removed: at its end, plus the allowed lateness. */
    public void clear(Context context) throws Exception {}

    /** Valid during the call that it is passed to. */
    public abstract class Context implements WindowContext<W> {
        protected Context() {}
    }
}
