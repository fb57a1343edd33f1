package dev.headrace.datastream.process;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.rich.AbstractRichFunction;

/** Handles the records of a keyed stream with state, timers and side outputs. */
public abstract class KeyedProcessFunction<K, I, O> extends AbstractRichFunction {
    private static final long serialVersionUID = 1L;

    protected KeyedProcessFunction() {}

    public abstract void processElement(I value, Context context, Collector<O> out) throws Exception;

    /** Called with the timer's key current. The results of an event-time timer carry its time; others carry none. */
    public void onTimer(long timestamp, OnTimerContext context, Collector<O> out) throws Exception {}

    /** Valid during the call that it is passed to. */
    public abstract class Context implements ProcessContext {
        protected Context() {}

        public abstract TimerService timerService();

        public abstract K getCurrentKey();
    }

    /** The context of a timer. */
    public abstract class OnTimerContext extends Context {
        protected OnTimerContext() {}

        public abstract TimeDomain timeDomain();
    }
}
