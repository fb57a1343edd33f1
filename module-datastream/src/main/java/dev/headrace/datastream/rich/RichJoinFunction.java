package dev.headrace.datastream.rich;

import dev.headrace.datastream.functions.JoinFunction;

/** A {@link JoinFunction} with a life cycle and a runtime context. */
public abstract class RichJoinFunction<IN1, IN2, OUT> extends AbstractRichFunction
        implements JoinFunction<IN1, IN2, OUT> {
    private static final long serialVersionUID = 1L;

    protected RichJoinFunction() {}
}
