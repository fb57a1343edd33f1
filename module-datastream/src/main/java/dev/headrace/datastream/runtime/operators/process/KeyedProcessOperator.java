package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TimedOperator;
import dev.headrace.types.TypeInformation;

/** Applies a {@link KeyedProcessFunction}. Something before it must make each record's key current. */
public class KeyedProcessOperator<K, IN, OUT> extends TimedOperator<IN, Void, OUT> {
    private final KeyedProcessFunction<K, IN, OUT> function;
    private final KeyedProcessFunction<K, IN, OUT>.OnTimerContext call;

    KeyedProcessOperator(
            OperatorContext<OUT> context, KeyedProcessFunction<K, IN, OUT> function, TypeInformation<K> keyType) {
        super(context, keyType);
        this.function = context.manage(function);
        call = ProcessContexts.of(function, out, timers, context.state().keyedStates(keyType));
    }

    @Override
    protected void process(IN value, long timestamp) throws Exception {
        function.processElement(value, call, out.at(timestamp));
    }

    @Override
    public void onTimer(boolean eventTime, long time, Object scope) throws Exception {
        function.onTimer(time, call, outForTimer(eventTime, time));
    }
}
