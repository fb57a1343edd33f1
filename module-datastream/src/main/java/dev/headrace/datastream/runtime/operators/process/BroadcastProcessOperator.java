package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.process.BroadcastProcessFunction;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TimedOperator;
import dev.headrace.datastream.state.MapStateDescriptor;
import java.util.List;

/** Applies a {@link BroadcastProcessFunction}. */
public class BroadcastProcessOperator<IN1, IN2, OUT> extends TimedOperator<IN1, IN2, OUT> {
    private final BroadcastProcessFunction<IN1, IN2, OUT> function;
    private final BroadcastProcessFunction<IN1, IN2, OUT>.ReadOnlyContext reading;
    private final BroadcastProcessFunction<IN1, IN2, OUT>.Context writing;

    BroadcastProcessOperator(
            OperatorContext<OUT> context,
            BroadcastProcessFunction<IN1, IN2, OUT> function,
            List<MapStateDescriptor<?, ?>> descriptors) {
        super(context, null);
        this.function = context.manage(function);
        BroadcastStates states = new BroadcastStates(context, descriptors);
        reading = BroadcastContexts.reading(function, out, timers, states);
        writing = BroadcastContexts.writing(function, out, timers, states);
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
        throw new IllegalStateException("An operator without keys has no timers.");
    }
}
