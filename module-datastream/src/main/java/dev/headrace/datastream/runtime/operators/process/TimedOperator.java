package dev.headrace.datastream.runtime.operators.process;

import dev.headrace.datastream.runtime.operators.timer.Timers;
import dev.headrace.datastream.spi.operator.Emitter;
import dev.headrace.datastream.spi.operator.OperatorContext;
import dev.headrace.datastream.spi.operator.TwoInputOperator;
import dev.headrace.datastream.spi.operator.Vitals;

/** What the operators of all process functions share: an emitter, clocks and timers. */
abstract class TimedOperator<FIRST, SECOND, OUT> extends TwoInputOperator<FIRST, SECOND, OUT> implements Timers.Target {
    final Emitter<OUT> out;
    final Timers timers;

    TimedOperator(OperatorContext<OUT> context, Emitter<OUT> out, Timers timers) {
        super(context);
        this.out = out;
        this.timers = timers;
        timers.start(this);
    }

    @Override
    public void collectSecond(SECOND value, long timestamp) {
        throw new IllegalStateException("The operator has one input.");
    }

    final Emitter<OUT> outForTimer(boolean eventTime, long time) {
        return eventTime ? out.at(time) : out.atProcessingTime(time);
    }

    @Override
    public final void watermark(long time) {
        try {
            timers.advanceWatermark(time);
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
        output.watermark(time);
    }

    @Override
    public final void describe(Vitals vitals) {
        vitals.awaitsEventTime = timers.needsWatermarks();
    }
}
