package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.process.CoProcessFunction;
import dev.headrace.datastream.runtime.operators.timer.Timers;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;

/** Applies a {@link CoProcessFunction}. */
public final class CoProcessOperator<IN1, IN2, OUT> extends TimedOperator<IN1, IN2, OUT> {
    private final CoProcessFunction<IN1, IN2, OUT> function;
    private final CoProcessFunction<IN1, IN2, OUT>.OnTimerContext call;

    CoProcessOperator(
            OperatorContext<OUT> context, CoProcessFunction<IN1, IN2, OUT> function, Emitter<OUT> out, Timers timers) {
        super(context, out, timers);
        this.function = context.manage(function);
        call = ProcessContexts.of(function, out, timers);
    }

    public static <IN1, IN2, OUT> Recipe<Operator<IN1, OUT>> recipe(
            CoProcessFunction<IN1, IN2, OUT> function, Recipe<Timers> timers) {
        return Recipe.of(CoProcessOperator.class, function, Emitter.recipe(), timers);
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
