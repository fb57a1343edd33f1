package dev.headrace.datastream.process;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.rich.AbstractRichFunction;

/** Turns each record into any number of others, knowing its time and with side outputs. Timers need a keyed stream. */
public abstract class ProcessFunction<I, O> extends AbstractRichFunction {
    private static final long serialVersionUID = 1L;

    protected ProcessFunction() {}

    public abstract void processElement(I value, Context context, Collector<O> out) throws Exception;

    /** Called with the timer's key current. The results of an event-time timer carry its time; others carry none. */
    public void onTimer(long timestamp, OnTimerContext context, Collector<O> out) throws Exception {}

    /** Valid during the call that it is passed to. */
    @SuppressWarnings("ClassCanBeStatic") // Flink's users name it through the function's type arguments.
    public abstract class Context implements ProcessContext {
        protected Context() {}

        public abstract TimerService timerService();
    }

    /** The context of a timer. */
    public abstract class OnTimerContext extends Context {
        protected OnTimerContext() {}

        public abstract TimeDomain timeDomain();
    }
}
