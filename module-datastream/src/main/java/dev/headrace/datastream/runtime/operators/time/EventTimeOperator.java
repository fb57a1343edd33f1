package dev.headrace.datastream.runtime.operators.time;

import dev.headrace.datastream.eventtime.TimestampAssigner;
import dev.headrace.datastream.eventtime.TimestampAssignerSupplier;
import dev.headrace.datastream.eventtime.WatermarkGenerator;
import dev.headrace.datastream.eventtime.WatermarkGeneratorSupplier;
import dev.headrace.datastream.eventtime.WatermarkStrategy;
import dev.headrace.datastream.runtime.operators.Operator;
import dev.headrace.datastream.runtime.operators.OperatorContext;

/** An operator that applies a {@link WatermarkStrategy}. It keeps the clock for periodic watermarks. */
public abstract class EventTimeOperator<IN, T> extends Operator<IN, T>
        implements TimestampAssignerSupplier.Context, WatermarkGeneratorSupplier.Context {
    private final WatermarkStrategy<T> strategy;
    protected final TimestampAssigner<T> assigner;

    protected EventTimeOperator(OperatorContext<T> context, WatermarkStrategy<T> strategy) {
        super(context);
        this.strategy = strategy;
        assigner = strategy.createTimestampAssigner(this);
    }

    protected final WatermarkGenerator<T> newGenerator() {
        return strategy.createWatermarkGenerator(this);
    }

    /** Asks each generator for its periodic watermark. */
    protected abstract void emitPeriodic();

    @Override
    public void open() throws Exception {
        scheduleTick();
    }

    private void scheduleTick() {
        long interval = context.config().getAutoWatermarkInterval();
        if (interval > 0) {
            var unused = context.mailbox().schedule(interval, this::tick);
        }
    }

    private void tick() {
        try {
            emitPeriodic();
        } catch (Throwable thrown) {
            throw context.failure(thrown);
        }
        scheduleTick();
    }
}
