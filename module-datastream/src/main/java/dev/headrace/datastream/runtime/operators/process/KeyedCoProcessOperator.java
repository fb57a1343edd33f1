package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.process.KeyedCoProcessFunction;
import dev.headrace.datastream.runtime.operators.timer.Timers;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.types.TypeInformation;

/** Applies a {@link KeyedCoProcessFunction}. Something before it must make each record's key current. */
public final class KeyedCoProcessOperator<K, IN1, IN2, OUT> extends TimedOperator<IN1, IN2, OUT> {
    private final KeyedCoProcessFunction<K, IN1, IN2, OUT> function;
    private final KeyedCoProcessFunction<K, IN1, IN2, OUT>.OnTimerContext call;

    KeyedCoProcessOperator(
            OperatorContext<OUT> context,
            KeyedCoProcessFunction<K, IN1, IN2, OUT> function,
            TypeInformation<K> keyType,
            Emitter<OUT> out,
            Timers timers) {
        super(context, out, timers);
        this.function = context.manage(function);
        call = ProcessContexts.of(function, out, timers, context.state().keyedStates(keyType));
    }

    public static <K, IN1, IN2, OUT> Recipe<Operator<IN1, OUT>> recipe(
            KeyedCoProcessFunction<K, IN1, IN2, OUT> function, TypeInformation<K> keyType) {
        return Recipe.of(KeyedCoProcessOperator.class, function, keyType, Emitter.recipe(), Timers.keyed(keyType));
    }

    @Override
    public void collect(IN1 value, long timestamp) {
        try {
            function.processElement1(value, call, out.at(timestamp));
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void collectSecond(IN2 value, long timestamp) {
        try {
            function.processElement2(value, call, out.at(timestamp));
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void onTimer(boolean eventTime, long time, Object scope) throws Exception {
        function.onTimer(time, call, outForTimer(eventTime, time));
    }
}
