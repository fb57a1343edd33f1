package dev.headrace.datastream.process;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.rich.AbstractRichFunction;

/** A {@link KeyedProcessFunction} for two streams, which share the state and timers of each key. */
public abstract class KeyedCoProcessFunction<K, IN1, IN2, OUT> extends AbstractRichFunction {
    private static final long serialVersionUID = 1L;

    protected KeyedCoProcessFunction() {}

    public abstract void processElement1(IN1 value, Context context, Collector<OUT> out) throws Exception;

    public abstract void processElement2(IN2 value, Context context, Collector<OUT> out) throws Exception;

    /** Called with the timer's key current. The results of an event-time timer carry its time; others carry none. */
    public void onTimer(long timestamp, OnTimerContext context, Collector<OUT> out) throws Exception {}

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
