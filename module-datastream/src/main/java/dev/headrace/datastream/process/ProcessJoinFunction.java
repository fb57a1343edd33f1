package dev.headrace.datastream.process;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.functions.OutputTag;
import dev.headrace.datastream.rich.AbstractRichFunction;

/** Handles each pair of an interval join. */
public abstract class ProcessJoinFunction<IN1, IN2, OUT> extends AbstractRichFunction {
    private static final long serialVersionUID = 1L;

    protected ProcessJoinFunction() {}

    public abstract void processElement(IN1 left, IN2 right, Context context, Collector<OUT> out) throws Exception;

    /** Valid during the call that it is passed to. */
    @SuppressWarnings("ClassCanBeStatic") // Flink's users write ProcessJoinFunction<A, B, C>.Context.
    public abstract class Context {
        protected Context() {}

        public abstract long getLeftTimestamp();

        public abstract long getRightTimestamp();

        /** The later of the two, which the results carry. */
        public abstract long getTimestamp();

        public abstract <X> void output(OutputTag<X> tag, X value);
    }
}
