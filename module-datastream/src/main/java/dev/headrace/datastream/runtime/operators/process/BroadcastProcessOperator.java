package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.process.BroadcastProcessFunction;
import dev.headrace.datastream.runtime.operators.timer.Timers;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.Operator;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.Recipe;
import dev.headrace.datastream.state.MapStateDescriptor;
import java.util.List;

/** Applies a {@link BroadcastProcessFunction}. */
public final class BroadcastProcessOperator<IN1, IN2, OUT> extends TimedOperator<IN1, IN2, OUT> {
    private final BroadcastProcessFunction<IN1, IN2, OUT> function;
    private final BroadcastProcessFunction<IN1, IN2, OUT>.ReadOnlyContext reading;
    private final BroadcastProcessFunction<IN1, IN2, OUT>.Context writing;

    BroadcastProcessOperator(
            OperatorContext<OUT> context,
            BroadcastProcessFunction<IN1, IN2, OUT> function,
            List<MapStateDescriptor<?, ?>> descriptors,
            Emitter<OUT> out,
            Timers timers) {
        super(context, out, timers);
        this.function = context.manage(function);
        BroadcastStates states = new BroadcastStates(context, descriptors);
        reading = BroadcastContexts.reading(function, out, timers, states);
        writing = BroadcastContexts.writing(function, out, timers, states);
    }

    public static <IN1, IN2, OUT> Recipe<Operator<IN1, OUT>> recipe(
            BroadcastProcessFunction<IN1, IN2, OUT> function, List<MapStateDescriptor<?, ?>> descriptors) {
        return Recipe.of(BroadcastProcessOperator.class, function, descriptors, Emitter.recipe(), Timers.unkeyed());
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
        throw new IllegalStateException("An operator without keys has no timers.");
    }
}
