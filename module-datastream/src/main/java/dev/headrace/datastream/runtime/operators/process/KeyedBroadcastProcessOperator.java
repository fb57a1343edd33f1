package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.process.KeyedBroadcastProcessFunction;
import dev.headrace.datastream.runtime.operators.timer.Timers;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.datastream.state.MapStateDescriptor;
import dev.headrace.types.TypeInformation;
import java.util.List;

/** Applies a {@link KeyedBroadcastProcessFunction}. Something before it must make each record's key current. */
public final class KeyedBroadcastProcessOperator<K, IN1, IN2, OUT> extends TimedOperator<IN1, IN2, OUT> {
    private final KeyedBroadcastProcessFunction<K, IN1, IN2, OUT> function;
    private final KeyedBroadcastProcessFunction<K, IN1, IN2, OUT>.OnTimerContext reading;
    private final KeyedBroadcastProcessFunction<K, IN1, IN2, OUT>.Context writing;

    KeyedBroadcastProcessOperator(
            OperatorContext<OUT> context,
            KeyedBroadcastProcessFunction<K, IN1, IN2, OUT> function,
            TypeInformation<K> keyType,
            List<MapStateDescriptor<?, ?>> descriptors,
            Emitter<OUT> out,
            Timers timers) {
        super(context, out, timers);
        this.function = context.manage(function);
        BroadcastStates states = new BroadcastStates(context, descriptors);
        reading = BroadcastContexts.reading(
                function, out, timers, states, context.state().keyedStates(keyType));
        writing = BroadcastContexts.writing(
                function, out, timers, states, context.state().keyedStates(keyType));
    }

    public static <K, IN1, IN2, OUT> Recipe<Operator<IN1, OUT>> recipe(
            KeyedBroadcastProcessFunction<K, IN1, IN2, OUT> function,
            TypeInformation<K> keyType,
            List<MapStateDescriptor<?, ?>> descriptors) {
        return Recipe.of(
                KeyedBroadcastProcessOperator.class,
                function,
                keyType,
                descriptors,
                Emitter.recipe(),
                Timers.keyed(keyType));
    }

    @Override
    public void collect(IN1 value, long timestamp) {
        try {
            function.processElement(value, reading, out.at(timestamp));
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void collectSecond(IN2 value, long timestamp) {
        try {
            function.processBroadcastElement(value, writing, out.at(timestamp));
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void onTimer(boolean eventTime, long time, Object scope) throws Exception {
        function.onTimer(time, reading, outForTimer(eventTime, time));
    }
}
