package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.process.CoProcessFunction;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TimedOperator;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/** Applies a {@link CoProcessFunction}. */
public class CoProcessOperator<IN1, IN2, OUT> extends TimedOperator<IN1, IN2, OUT> {
    private final CoProcessFunction<IN1, IN2, OUT> function;
    private final CoProcessFunction<IN1, IN2, OUT>.OnTimerContext call;

    CoProcessOperator(
            OperatorContext<OUT> context,
            CoProcessFunction<IN1, IN2, OUT> function,
            @Nullable TypeInformation<?> keyType) {
        super(context, keyType);
        this.function = context.manage(function);
        call = ProcessContexts.of(function, out, timers);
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
