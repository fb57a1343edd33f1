package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.process.KeyedBroadcastProcessFunction;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TimedOperator;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.types.TypeInformation;
import java.util.List;

/** Applies a {@link KeyedBroadcastProcessFunction}. Something before it must make each record's key current. */
public class KeyedBroadcastProcessOperator<K, IN1, IN2, OUT> extends TimedOperator<IN1, IN2, OUT> {
    private final KeyedBroadcastProcessFunction<K, IN1, IN2, OUT> function;
    private final KeyedBroadcastProcessFunction<K, IN1, IN2, OUT>.OnTimerContext reading;
    private final KeyedBroadcastProcessFunction<K, IN1, IN2, OUT>.Context writing;

    KeyedBroadcastProcessOperator(
            OperatorContext<OUT> context,
            KeyedBroadcastProcessFunction<K, IN1, IN2, OUT> function,
            TypeInformation<K> keyType,
            List<MapStateDescriptor<?, ?>> descriptors) {
        super(context, keyType);
        this.function = context.manage(function);
        BroadcastStates states = new BroadcastStates(context, descriptors);
        reading = BroadcastContexts.reading(
                function, out, timers, states, context.state().keyedStates(keyType));
        writing = BroadcastContexts.writing(
                function, out, timers, states, context.state().keyedStates(keyType));
    }

    @Override
    protected void process(IN1 value, long timestamp) throws Exception {
        function.processElement(value, reading, out.at(timestamp));
    }

    @Override
    protected void processSecond(IN2 value, long timestamp) throws Exception {
        function.processBroadcastElement(value, writing, out.at(timestamp));
    }

    @Override
    public void onTimer(boolean eventTime, long time, Object scope) throws Exception {
        function.onTimer(time, reading, outForTimer(eventTime, time));
    }
}
