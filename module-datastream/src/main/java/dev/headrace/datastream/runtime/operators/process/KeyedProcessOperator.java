package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.process.KeyedProcessFunction;
import dev.headrace.datastream.runtime.operators.timer.Timers;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.types.TypeInformation;

/** Applies a {@link KeyedProcessFunction}. Something before it must make each record's key current. */
public final class KeyedProcessOperator<K, IN, OUT> extends TimedOperator<IN, Void, OUT> {
    private final KeyedProcessFunction<K, IN, OUT> function;
    private final KeyedProcessFunction<K, IN, OUT>.OnTimerContext call;

    KeyedProcessOperator(
            OperatorContext<OUT> context,
            KeyedProcessFunction<K, IN, OUT> function,
            TypeInformation<K> keyType,
            Emitter<OUT> out,
            Timers timers) {
        super(context, out, timers);
        this.function = context.manage(function);
        call = ProcessContexts.of(function, out, timers, context.state().keyedStates(keyType));
    }

    public static <K, IN, OUT> Recipe<Operator<IN, OUT>> recipe(
            KeyedProcessFunction<K, IN, OUT> function, TypeInformation<K> keyType) {
        return Recipe.of(KeyedProcessOperator.class, function, keyType, Emitter.recipe(), Timers.keyed(keyType));
    }

    @Override
    public void collect(IN value, long timestamp) {
        try {
            function.processElement(value, call, out.at(timestamp));
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
    }

    @Override
    public void onTimer(boolean eventTime, long time, Object scope) throws Exception {
        function.onTimer(time, call, outForTimer(eventTime, time));
    }
}
