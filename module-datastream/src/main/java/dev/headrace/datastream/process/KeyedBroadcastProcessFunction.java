package dev.headrace.datastream.process;

import dev.headrace.datastream.functions.Collector;
import dev.headrace.datastream.state.KeyedStateFunction;
import dev.headrace.datastream.state.State;
import dev.headrace.datastream.state.StateDescriptor;

/** A {@link BroadcastProcessFunction} on a keyed stream, with keyed state and timers. */
public abstract class KeyedBroadcastProcessFunction<KS, IN1, IN2, OUT> extends BaseBroadcastProcessFunction {
    private static final long serialVersionUID = 1L;

    protected KeyedBroadcastProcessFunction() {}

    public abstract void processElement(IN1 value, ReadOnlyContext context, Collector<OUT> out) throws Exception;

    /** There is no current key here; reach keyed state through {@link Context#applyToKeyedState}. */
    public abstract void processBroadcastElement(IN2 value, Context context, Collector<OUT> out) throws Exception;

    /** Called with the timer's key current. */
    public void onTimer(long timestamp, OnTimerContext context, Collector<OUT> out) throws Exception {}

    /** Valid during the call that it is passed to. */
    public abstract class Context implements WritingContext {
        protected Context() {}

        /** Calls the function for each of this subtask's keys that has the state, with that key current. */
        public abstract <VS, S extends State> void applyToKeyedState(
                StateDescriptor<S, VS> descriptor, KeyedStateFunction<KS, S> function) throws Exception;
    }

    /** Valid during the call that it is passed to. */
    public abstract class ReadOnlyContext implements ReadingContext {
        protected ReadOnlyContext() {}

        public abstract TimerService timerService();

        public abstract KS getCurrentKey();
    }

    /** The context of a timer. */
    public abstract class OnTimerContext extends ReadOnlyContext {
        protected OnTimerContext() {}

        public abstract TimeDomain timeDomain();
    }
}
