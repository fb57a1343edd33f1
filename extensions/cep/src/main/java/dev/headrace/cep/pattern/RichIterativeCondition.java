package dev.headrace.cep.pattern;

import dev.headrace.datastream.rich.AbstractRichFunction;
import dev.headrace.datastream.rich.OpenContext;
import dev.headrace.datastream.rich.RichFunction;
import dev.headrace.datastream.rich.RuntimeContext;

/** A condition that is opened and closed with its operator. It has no keyed state. */
public abstract class RichIterativeCondition<T> extends IterativeCondition<T> implements RichFunction {
    private static final long serialVersionUID = 1L;

    private final Life life = new Life();

    protected RichIterativeCondition() {}

    @Override
    public void open(OpenContext context) throws Exception {}

    @Override
    public void close() throws Exception {}

    @Override
    public RuntimeContext getRuntimeContext() {
        return life.getRuntimeContext();
    }

    @Override
    public void setRuntimeContext(RuntimeContext context) {
        life.setRuntimeContext(context);
    }

    private static final class Life extends AbstractRichFunction {
        private static final long serialVersionUID = 1L;
    }
}
