package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.process.ProcessFunction;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TimedOperator;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/** Applies a {@link ProcessFunction}. */
public class ProcessOperator<IN, OUT> extends TimedOperator<IN, Void, OUT> {
    private final ProcessFunction<IN, OUT> function;
    private final ProcessFunction<IN, OUT>.OnTimerContext call;

    ProcessOperator(
            OperatorContext<OUT> context, ProcessFunction<IN, OUT> function, @Nullable TypeInformation<?> keyType) {
        super(context, keyType);
        this.function = context.manage(function);
        call = ProcessContexts.of(function, out, timers);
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
