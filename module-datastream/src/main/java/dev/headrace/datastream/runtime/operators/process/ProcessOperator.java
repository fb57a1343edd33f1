package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.process.ProcessFunction;
import dev.headrace.datastream.runtime.operators.timer.Timers;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;

/** Applies a {@link ProcessFunction}. */
public final class ProcessOperator<IN, OUT> extends TimedOperator<IN, Void, OUT> {
    private final ProcessFunction<IN, OUT> function;
    private final ProcessFunction<IN, OUT>.OnTimerContext call;

    ProcessOperator(OperatorContext<OUT> context, ProcessFunction<IN, OUT> function, Emitter<OUT> out, Timers timers) {
        super(context, out, timers);
        this.function = context.manage(function);
        call = ProcessContexts.of(function, out, timers);
    }

    public static <IN, OUT> Recipe<Operator<IN, OUT>> recipe(ProcessFunction<IN, OUT> function, Recipe<Timers> timers) {
        return Recipe.of(ProcessOperator.class, function, Emitter.recipe(), timers);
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
