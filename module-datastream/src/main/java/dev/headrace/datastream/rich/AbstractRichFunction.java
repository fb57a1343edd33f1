package dev.headrace.datastream.rich;

import org.jspecify.annotations.Nullable;

/** A {@link RichFunction} that keeps its context and does nothing on opening and closing. */
public abstract class AbstractRichFunction implements RichFunction {
    private static final long serialVersionUID = 1L;

    private transient @Nullable RuntimeContext runtimeContext;

    protected AbstractRichFunction() {}

    @Override
    public void open(OpenContext context) throws Exception {}

    @Override
    public void close() throws Exception {}

    @Override
    public RuntimeContext getRuntimeContext() {
        if (runtimeContext == null) {
            throw new IllegalStateException(
                    getClass().getName() + " has no runtime context yet; ask for it in open(...) or later.");
        }
        return runtimeContext;
    }

    @Override
    public void setRuntimeContext(RuntimeContext context) {
        runtimeContext = context;
    }
}
