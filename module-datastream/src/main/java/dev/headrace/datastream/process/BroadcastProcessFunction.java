package dev.headrace.datastream.process;

import dev.headrace.datastream.functions.Collector;

/** Handles a stream in the light of state that a second, broadcast stream maintains. */
public abstract class BroadcastProcessFunction<IN1, IN2, OUT> extends BaseBroadcastProcessFunction {
    private static final long serialVersionUID = 1L;

    protected BroadcastProcessFunction() {}

    public abstract void processElement(IN1 value, ReadOnlyContext context, Collector<OUT> out) throws Exception;

    public abstract void processBroadcastElement(IN2 value, Context context, Collector<OUT> out) throws Exception;

    /** Valid during the call that it is passed to. */
    @SuppressWarnings("ClassCanBeStatic") // Flink's users write BroadcastProcessFunction<A, B, C>.Context.
    public abstract class Context implements WritingContext {
        protected Context() {}
    }

    /** Valid during the call that it is passed to. */
    @SuppressWarnings("ClassCanBeStatic")
    public abstract class ReadOnlyContext implements ReadingContext {
        protected ReadOnlyContext() {}
    }
}
