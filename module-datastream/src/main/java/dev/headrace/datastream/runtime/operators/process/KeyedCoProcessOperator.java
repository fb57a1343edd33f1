package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.process.KeyedCoProcessFunction;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TimedOperator;
import dev.headrace.types.TypeInformation;

/** Applies a {@link KeyedCoProcessFunction}. Something before it must make each record's key current. */
public class KeyedCoProcessOperator<K, IN1, IN2, OUT> extends TimedOperator<IN1, IN2, OUT> {
    private final KeyedCoProcessFunction<K, IN1, IN2, OUT> function;
    private final KeyedCoProcessFunction<K, IN1, IN2, OUT>.OnTimerContext call;

    KeyedCoProcessOperator(
            OperatorContext<OUT> context,
            KeyedCoProcessFunction<K, IN1, IN2, OUT> function,
            TypeInformation<K> keyType) {
        super(context, keyType);
        this.function = context.manage(function);
        call = ProcessContexts.of(function, out, timers, context.state().keyedStates(keyType));
    }

    @Override
    protected void process(IN1 value, long timestamp) throws Exception {
        function.processElement1(value, call, out.at(timestamp));
    }

    @Override
    protected void processSecond(IN2 value, long timestamp) throws Exception {
        function.processElement2(value, call, out.at(timestamp));
    }

    @Override
    public void onTimer(boolean eventTime, long time, Object scope) throws Exception {
        function.onTimer(time, call, outForTimer(eventTime, time));
    }
}
