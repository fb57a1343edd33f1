package dev.headrace.datastream.spi.operator;

import dev.headrace.datastream.state.StoredType;
import dev.headrace.types.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * An operator with an emitter, both clocks and, if it has keys, timers, which fire before the watermark is passed on. {@code
 * SECOND} is {@code Void} for one input.
 */
public abstract class TimedOperator<FIRST, SECOND, OUT> extends TwoInputOperator<FIRST, SECOND, OUT>
        implements Timers.Target {
    protected final Emitter<OUT> out;
    protected final Timers timers;

    /** {@code keyType} is null if the input has no keys. */
    protected TimedOperator(OperatorContext<OUT> context, @Nullable TypeInformation<?> keyType) {
        this(context, keyType, null);
    }

    /** With a {@code scopeType}, every timer is set by {@link Timers#register}, with a scope of that type. */
    protected TimedOperator(
            OperatorContext<OUT> context, @Nullable TypeInformation<?> keyType, @Nullable StoredType<?> scopeType) {
        super(context);
        out = Emitter.of(context);
        timers = context.timers(keyType);
        timers.start(this, scopeType);
    }

    @Override
    protected void processSecond(SECOND value, long timestamp) throws Exception {
        throw new IllegalStateException("The operator has one input.");
    }

    /** The emitter for what a timer emits. */
    protected final Emitter<OUT> outForTimer(boolean eventTime, long time) {
        return eventTime ? out.at(time) : out.atProcessingTime(time);
    }

    @Override
    protected final void processWatermark(long time) throws Exception {
        timers.advanceWatermark(time);
        output.watermark(time);
    }

    @Override
    public final void describe(Vitals vitals) {
        vitals.awaitsEventTime = timers.needsWatermarks();
    }
}
